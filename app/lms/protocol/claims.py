"""The parts of a platform's messages that the tool reads, under the names that LTI gives them."""

import re
from contextlib import suppress
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    TypeAdapter,
    ValidationError,
    model_validator,
)

from app.accounts.identities import Line, one_line

LTI = "https://purl.imsglobal.org/spec/lti/claim/"
DEEP_LINKING = "https://purl.imsglobal.org/spec/lti-dl/claim/"
SCORE_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/score"
LINE_ITEM_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/lineitem"
READ_LINE_ITEM_SCOPE = f"{LINE_ITEM_SCOPE}.readonly"
ROSTER_SCOPE = "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly"
# What a registration asks the platform to fill in. One that does not know a variable sends it back as it is.
CUSTOM_PARAMETERS = {
    "sections": "$com.instructure.User.sectionNames",
    "sections_only": "$Canvas.course.sectionRestricted",
    "copied_from": "$Context.id.history",
    "timezone": "$Person.address.timezone",
}
_NAMES = TypeAdapter(list[str])


def _filled_in(value: object) -> str:
    return "" if value is None or str(value).startswith("$") else str(value)


def _printable(text: str) -> str:
    if not text.isprintable():
        raise ValueError("it holds a control character")
    return text


Id = Annotated[str, Field(min_length=1, max_length=255), AfterValidator(_printable)]
Url = Annotated[str, Field(max_length=4000)]


class Part(BaseModel):
    # Moodle sends some ids as numbers.
    model_config = ConfigDict(coerce_numbers_to_str=True, populate_by_name=True)

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, sent: Any) -> Any:
        """A platform may write null for what it does not say, and PHP writes an empty object as a list."""
        if not isinstance(sent, dict):
            return sent
        required = {
            key for name, field in cls.model_fields.items() if field.is_required() for key in (name, field.alias)
        }
        return {name: value for name, value in sent.items() if name in required or value not in (None, [])}


class WithName(Part):
    name: Line = ""
    given_name: Line = ""
    family_name: Line = ""

    @property
    def full_name(self) -> str:
        return self.name or one_line(f"{self.given_name} {self.family_name}")


class WithCustom(Part):
    custom: dict[str, Any] = Field({}, alias=LTI + "custom")

    def parameter(self, name: str) -> str:
        """A custom parameter, or nothing if the platform did not fill it in."""
        return _filled_in(self.custom.get(name))

    @property
    def sections(self) -> list[str] | None:
        """None where the platform does not say. Canvas sends the list as JSON text."""
        with suppress(ValidationError):
            sent = self.custom.get("sections")
            names = _NAMES.validate_json(sent) if isinstance(sent, str) else _NAMES.validate_python(sent)
            return list(map(one_line, names))
        return None


class Titled(Part):
    id: Id
    title: Line = ""
    label: Line = ""


class GradeService(Part):
    scope: list[Line] = []
    lineitems: Url = ""
    lineitem: Url = ""


class RosterService(Part):
    context_memberships_url: Url = ""


class DeepLinkingSettings(Part):
    deep_link_return_url: Url
    data: Any = None


class Presentation(Part):
    return_url: Url = ""


class Lis(Part):
    person_sourcedid: Annotated[str, BeforeValidator(_filled_in), AfterValidator(one_line)] = ""


class Launch(WithName, WithCustom):
    """An id token's claims."""

    version: Literal["1.3.0"] = Field(alias=LTI + "version")
    message_type: Literal["LtiResourceLinkRequest", "LtiDeepLinkingRequest"] = Field(alias=LTI + "message_type")
    deployment_id: Id = Field(alias=LTI + "deployment_id")
    sub: Id
    email: str = ""
    roles: list[Line] = Field(alias=LTI + "roles")
    context: Titled | None = Field(None, alias=LTI + "context")
    resource_link: Titled | None = Field(None, alias=LTI + "resource_link")
    lis: Lis = Field(Lis(), alias=LTI + "lis")
    presentation: Presentation = Field(Presentation(), alias=LTI + "launch_presentation")
    deep_linking: DeepLinkingSettings | None = Field(None, alias=DEEP_LINKING + "deep_linking_settings")
    grades: GradeService = Field(GradeService(), alias="https://purl.imsglobal.org/spec/lti-ags/claim/endpoint")
    roster: RosterService = Field(
        RosterService(), alias="https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice"
    )

    @property
    def course(self) -> Titled:
        assert self.context, "A launch from outside a course only signs in."
        return self.context

    @property
    def is_deep_linking(self) -> bool:
        return self.message_type == "LtiDeepLinkingRequest"

    @property
    def assignment_id(self) -> int | None:
        """The assignment that the link was made for, by deep linking. A copy of the link names the same one."""
        named = self.parameter("assignment")
        return int(named) if re.fullmatch(r"[0-9]{1,9}", named) else None


class RosterEntry(WithName):
    user_id: Id
    roles: list[Line] = []
    status: Line = "Active"
    email: Line = ""
    lis_person_sourcedid: Line = ""
    # What a launch by them would hold, where the roster was asked for one resource link.
    message: list[WithCustom] = []

    @property
    def sections(self) -> list[str] | None:
        return self.message[0].sections if self.message else None


class RosterPage(Part):
    members: list[RosterEntry]


class Column(Part):
    """A line item, as the platform lists it."""

    id: Url
    tag: Line = ""
    resource_link_id: Line = Field("", alias="resourceLinkId")
