language: python
library: django.utils.html and django.utils.safestring
reference: https://docs.djangoproject.com/en/stable/ref/utils/#module-django.utils.html

aliases:
  django.utils.safestring.SafeText: django.utils.safestring.SafeString
  django.template.defaultfilters.safe: django.utils.safestring.mark_safe
  django.template.defaultfilters.escape: django.utils.html.escape
  django.template.defaultfilters.force_escape: django.utils.html.escape
  django.template.defaultfilters.striptags: django.utils.html.strip_tags
  django.utils.html.mark_safe: django.utils.safestring.mark_safe

types:
  # Unlike Markup, it escapes nothing: any change but adding safe text gives plain text.
  - {name: django.utils.safestring.SafeString, extends: [builtins.str]}

functions:
  - name: [django.utils.safestring.mark_safe, django.utils.safestring.SafeString]
    params: [s]
    do: |
      if kind(s) == "function" { return func(named keywords, args ...any) { return django_trust(apply(s, args, named)) } }
      return django_trust(s)
  - name: django.utils.safestring.SafeString.@add
    params: [other]
    do: |
      sum := concat(py_text(self), py_text(other))
      return cond(is_markup(other), django_safe(sum), sum)
  - name: [django.utils.safestring.SafeString.__html__, django.utils.safestring.SafeString.__str__]
    returns: self

  - name: django.utils.html.escape
    params: [text]
    do: return django_escape(text)
  - name: django.utils.html.conditional_escape
    params: [text]
    do: return django_safe(markup_escaped(text))
  - name: django.utils.html.escapejs
    params: [value]
    do: return django_safe(js_escape(py_text(value), "django"))
  - name: django.utils.html.format_html
    params: [format_string, "*args", "**named"]
    do: return django_trust(format("brace", py_text(format_string), markup_escaped_list(args), markup_escaped_map(named)))
  - name: django.utils.html.format_html_join
    params: [sep, format_string, args_generator]
    do: |
      parts := list()
      for _, args := range py_drain(args_generator) {
        if kind(args) == "map" {
          push(parts, format("brace", py_text(format_string), list(), markup_escaped_map(args)))
        } else {
          push(parts, format("brace", py_text(format_string), markup_escaped_list(args)))
        }
      }
      return django_trust(join(parts, markup_escaped(sep)))
  - name: django.utils.html.strip_tags
    params: [value]
    do: return markup_without_tags(value)
  - name: django.utils.html.strip_spaces_between_tags
    params: [value]
    do: return py_text(value)
  - name: django.utils.html.linebreaks
    params: [value, autoescape]
    do: return concat("<p>", py_text(cond(autoescape, django_escape(value), value)), "</p>")
  - name: django.utils.html.urlize
    params: [text, trim_url_limit, nofollow, autoescape]
    do: return cond(autoescape, markup_escaped(text), py_text(text))
  - name: django.utils.html.json_script
    params: [value, element_id]
    do: return django_json_script(value, element_id)
  - name: django.utils.html.html_safe
    params: [klass]
    do: |
      assign(klass, "__html__", func(instance) { return text(instance) })
      return klass

helpers:
  - name: django_safe
    params: [x]
    do: return typed(markup_text(x), "django.utils.safestring.SafeString")
  # django_trust is a trust mark that the project's own code sets.
  - name: django_trust
    params: [x]
    sinks: [{class: xss, context: html, value: markup_text(x)}]
    do: return django_safe(x)
  - name: django_escape
    params: [x]
    do: return django_safe(html_escape(py_text(x), `&<>"'`, "python"))
  # The JSON has no "<", and is never run, so it is as inert as escaped text.
  - name: django_json_script
    params: [x, id]
    do: return django_safe(concat(`<data id="`, markup_escaped(id || ""), `">`, json_encode(contents(x), true), "</data>"))
