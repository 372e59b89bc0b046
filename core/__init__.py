"""What the games share: HTTP, accounts, the database, hosting and the page shell. It knows no game."""

from core.deprecation import keep_old_module

keep_old_module(
    "core.access",
    "core.accounts.access",
    GuestCheck="core.accounts.guests:GuestCheck",
    admits_guests="core.accounts.guests:allow_guests",
    anyone="core.accounts.guests:allow_anyone",
    caller_of="get_caller",
    client_address="get_client_address",
    public="core.accounts.guests:public",
)
keep_old_module("core.admin_site", "core.admin.site")
keep_old_module(
    "core.api.inputs",
    "core.api.serializers",
    Input="InputSerializer",
    ListQuery="ListQuerySerializer",
    Reader="ContractField",
    window="slice_list",
)
keep_old_module("core.api.rendering", "core.api.renderers")
keep_old_module("core.backups", "core.hosting.backups")
keep_old_module("core.callers", "core.accounts.callers")
keep_old_module("core.commands", "core.management.base")
keep_old_module("core.environment", "core.hosting.environment")
keep_old_module("core.error_answers", "core.http.errors", answer_refusal="render_refusal")
keep_old_module("core.errors", "core.plain.errors")
keep_old_module("core.gate", "core.http.gate")
keep_old_module("core.jsontext", "core.plain.jsontext")
keep_old_module("core.language", "core.i18n", say="translate")
keep_old_module("core.limits", "core.plain.limits")
keep_old_module("core.phrases", "core.plain.phrases")
keep_old_module("core.server", "core.hosting.server")
keep_old_module(
    "core.values", "core.plain.values", name_fault="find_name_fault", shown="quote_value", storable="is_storable"
)
keep_old_module("core.versions", "core.plain.versions", matches="matches_etag", version_tag="make_etag")
keep_old_module("core.wsgi", "core.hosting.wsgi")
