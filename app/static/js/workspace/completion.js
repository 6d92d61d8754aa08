// Python, with completion of common NumPy names.
import { python, pythonLanguage, syntaxTree } from "../../vendor/editor.js";

const NAMES = {
  np: `abs(x) all(a,axis) allclose(a,b) any(a,axis) append(a,values) arange(start,stop,step) argmax(a,axis)
    argmin(a,axis) argsort(a,axis) array(values,dtype) asarray(values,dtype) bincount(x,weights) ceil(x)
    clip(a,low,high) column_stack(arrays) concatenate(arrays,axis) cos(x) count_nonzero(a,axis) cov(m) cumprod(a,axis)
    cumsum(a,axis) diag(v) diff(a) digitize(x,bins) divide(a,b) dot(a,b) einsum(subscripts,*arrays) exp(x)
    expand_dims(a,axis) expm1(x) eye(n) flatnonzero(a) float64 floor(x) full(shape,value) hstack(arrays) inf
    isclose(a,b) isfinite(x) isnan(x) linalg linspace(start,stop,count) log(x) log1p(x) log2(x) logaddexp(a,b)
    matmul(a,b) max(a,axis) maximum(a,b) mean(a,axis) median(a,axis) min(a,axis) minimum(a,b) multiply(a,b) nan ndarray
    newaxis nonzero(a) ones(shape) ones_like(a) outer(a,b) pad(a,width) pi power(a,b) prod(a,axis) quantile(a,q) random
    repeat(a,count) reshape(a,shape) round(a,decimals) searchsorted(a,v) sign(x) sin(x) sort(a,axis) sqrt(x) square(x)
    squeeze(a) stack(arrays,axis) std(a,axis) sum(a,axis) take_along_axis(a,indices,axis) tanh(x) tile(a,reps) trace(a)
    transpose(a) tril(a) triu(a) unique(a) var(a,axis) vstack(arrays) where(condition,a,b) zeros(shape) zeros_like(a)`,
  "np.linalg": `cholesky(a) det(a) eig(a) eigh(a) inv(a) lstsq(a,b) matrix_rank(a) norm(x,ord,axis) pinv(a) qr(a)
    slogdet(a) solve(a,b) svd(a)`,
  "np.random": "default_rng(seed)",
};
const ARRAY_NAMES = `T all(axis) any(axis) argmax(axis) argmin(axis) astype(dtype) clip(low,high) copy() dtype item()
  max(axis) mean(axis) min(axis) ndim ravel() reshape(shape) round(decimals) shape size std(axis) sum(axis) tolist()`;

function completeAttribute(context) {
  const typed = context.matchBefore(/(?:[A-Za-z_][\w.]*|[)\]])\.\w*/);
  if (!typed || /Comment|String/.test(syntaxTree(context.state).resolveInner(context.pos, -1).name)) return null;
  const dot = typed.text.lastIndexOf(".");
  const owner = typed.text.slice(0, dot).replace(/^numpy\b/, "np");
  if (/^(math|self)$/.test(owner)) return null;
  const options = (Object.hasOwn(NAMES, owner) ? NAMES[owner] : ARRAY_NAMES).split(/\s+/).map((entry) => {
    const [label] = entry.split("(");
    return { label, detail: entry.slice(label.length).replaceAll(",", ", ") };
  });
  return { from: typed.from + dot + 1, options, validFor: /^\w*$/ };
}

export const numpyPython = [python(), pythonLanguage.data.of({ autocomplete: completeAttribute })];
