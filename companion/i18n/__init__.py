"""Translation of phrases into English, Hungarian and Greek, with gettext."""
