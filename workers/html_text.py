"""HTML as a model reads it, whether it came as a web page or as a mail."""

from html_to_markdown import ConversionOptions, convert


def as_markdown(html: str) -> str:
    options = ConversionOptions(skip_images=True, extract_metadata=False, compact_tables=True)
    return convert(html, options).content or ""
