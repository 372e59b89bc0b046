"""Django's settings. What a host may change comes from the environment: see `docs/hosting.md`."""

from datetime import timedelta
from functools import cache, partial

import django_stubs_ext
from corsheaders.defaults import default_headers
from django.utils.functional import lazy

from core.hosting import environment
from core.plain import limits

django_stubs_ext.monkeypatch()

LUDOTHEQUE_DATA_DIR = environment.data_dir()
LUDOTHEQUE_ACCESS = environment.access()
LUDOTHEQUE_ACCESS_CHOSEN = environment.chosen_access() is not None
LUDOTHEQUE_HTTPS = environment.behind_tls_proxy()
LUDOTHEQUE_RULESET = environment.read_choice_variable("LUDOTHEQUE_RULESET", ("classic", "career")) or "classic"
# These hold under protected access. `core/quotas/rates.py` and `club/quotas.py` say what each one counts.
LUDOTHEQUE_MAX = environment.read_maximums(
    {
        "REQUESTS": 100_000,
        "GUEST_REQUESTS": 100_000,
        "WRITES": 5_000_000,
        "SLOW_WRITES": 1_200,
        "PASSWORDS": 300,
        "SIGN_UPS": 1_000,
        "GAMES": 100_000,
        "TOURNAMENTS": 1_000,
        "CHALLENGES": 20_000,
        "WORLDS": 1_000,
        "CHARACTERS": 2_000_000,
        "EVENTS": 20_000_000,
        "TIMERS": 50,
        "MAPS": 5_000,
        "MAP_MEGABYTES": 2_000,
        "PLAYTESTS": 2_000,
    }
)

DEBUG = False
# The key is lazy, so that a command that signs nothing writes nothing to the data folder.
SECRET_KEY = lazy(cache(partial(environment.secret_key, LUDOTHEQUE_DATA_DIR)), str)()
ALLOWED_HOSTS = environment.hosts()
DATABASES = {"default": environment.database(LUDOTHEQUE_DATA_DIR, environment.database_url())}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "rongeurs",
    "jaipur",
    "mastermind",
    "mapeditor",
    "skirmish",
    "grader",
    "club",
    "core.apps.CoreConfig",
    "core.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "corsheaders",
    "csp",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
    "rest_framework.authtoken",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "core.http.middleware.CorsMiddleware",
    "core.http.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "core.http.middleware.LocaleMiddleware",
    "club.addresses.AddressMiddleware",
    "core.http.gate.GateMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "core.quotas.middleware.RateMiddleware",
    "core.accounts.access.AccessMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "core.http.middleware.MessageMiddleware",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "config.urls"
WSGI_APPLICATION = "config.wsgi.application"
DATA_UPLOAD_MAX_MEMORY_SIZE = limits.BODY_BYTES

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "core.pages.context.shell",
            ],
        },
    },
]

# Static files are served from the installed packages, so there is no collectstatic step.
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 60

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("fr", "Français")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
TIME_ZONE = "UTC"

# Accounts

AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"

# A class often shares one address, so a lockout concerns one name at one address.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = limits.FAILED_LOGINS
AXES_COOLOFF_TIME = timedelta(minutes=limits.LOCKOUT_MINUTES)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
AXES_CLIENT_IP_CALLABLE = "core.accounts.access.get_client_address"
AXES_LOCKOUT_CALLABLE = "core.http.errors.locked_out"

# Browsers

CORS_ALLOWED_ORIGIN_REGEXES = environment.origin_patterns()
CORS_ALLOW_HEADERS = [*default_headers, "idempotency-key", "if-match", "if-none-match", "prefer", "x-seat-token"]
CORS_EXPOSE_HEADERS = ["ETag", "Retry-After", "Content-Disposition", "Preference-Applied", "Challenges-ETag"]

CSRF_FAILURE_VIEW = "core.http.errors.csrf_failure"
CSRF_TRUSTED_ORIGINS = environment.tls_origins()

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    },
}

if LUDOTHEQUE_HTTPS:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = [r"^health/?$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True

# The API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "core.api.authentication.TokenAuthentication",
        "core.api.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["core.api.permissions.HasAccess"],
    "DEFAULT_PARSER_CLASSES": ["core.api.parsers.JsonParser"],
    "DEFAULT_RENDERER_CLASSES": ["core.api.renderers.JsonRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "core.api.renderers.AlwaysJson",
    "DEFAULT_METADATA_CLASS": "rest_framework.metadata.SimpleMetadata",
    "DEFAULT_SCHEMA_CLASS": "core.api.schema.Schema",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
    "EXCEPTION_HANDLER": "core.api.views.handle_exception",
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Ludotheque",
    "DESCRIPTION": (
        "Rongeurs, Jaipur, Mastermind, Skirmish and the map service on one port. "
        "A path works with or without a final slash. "
        "A body is UTF-8 JSON whatever its `Content-Type`. Enumerated values are accepted in any letter case, and a "
        'whole number may come as `5`, `5.0` or `"5"`. An account is needed only under protected access. '
        "Under a team's address, `/t/{key}`, the bare Rongeurs routes, the Jaipur routes and `/health` need none."
    ),
    "VERSION": environment.VERSION,
    "OAS_VERSION": "3.1.0",
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_PERMISSIONS": REST_FRAMEWORK["DEFAULT_PERMISSION_CLASSES"],
    # The schema offers the token below, and not the session, which is for our own pages.
    "AUTHENTICATION_WHITELIST": [],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None, "defaultModelsExpandDepth": 0},
    "POSTPROCESSING_HOOKS": ["core.api.shapes.add_components"],
    "APPEND_COMPONENTS": {
        "securitySchemes": {
            "token": {"type": "apiKey", "in": "header", "name": "Authorization", "description": "`Token <key>`"},
        },
    },
    "SECURITY": [{"token": []}],
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"format": "%(asctime)s %(message)s", "datefmt": "%Y-%m-%dT%H:%M:%S%z"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "ludotheque": {"level": "INFO"},
        # `core.hosting.wsgi` writes the one line of each request. These would repeat it, some with what the user typed.
        "django": {"handlers": [], "level": "ERROR"},
        "django.server": {"handlers": [], "level": "CRITICAL"},
        "django.security": {"level": "CRITICAL"},
        "axes": {"level": "ERROR"},
    },
}
