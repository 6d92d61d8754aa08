from .codec import decode_or_refuse as decode_or_refuse
from .codec import valid_text as valid_text
from .comparison import compare as compare
from .plain import Value as Value
from .plain import as_block as as_block
from .plain import has_non_finite as has_non_finite
from .plain import walk as walk
from .render import show as show
