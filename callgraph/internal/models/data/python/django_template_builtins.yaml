language: python
library: Django's built-in template filters and tags
reference: https://docs.djangoproject.com/en/stable/ref/templates/builtins/

types:
  - {name: django.template.@filters}
  # A tag gets the context, its positional and named arguments, and the text of its body if it has one.
  - {name: django.template.@tags}

functions:
  - name: django.template.@filters.@member
    params: [name]
    do: return template_unknown_filter(name)

  # Escaping
  - name: django.template.@filters.safe
    params: [x]
    do: return django_safe(x)
  - name: django.template.@filters.safeseq
    params: [x]
    do: return many(django_safe(element(self.env.items(x))))
  - name: django.template.@filters.escape
    params: [x]
    do: return django_safe(markup_escaped(x))
  - name: django.template.@filters.escapeseq
    params: [x]
    do: return many(django_safe(markup_escaped(element(self.env.items(x)))))
  - name: django.template.@filters.force_escape
    params: [x]
    do: return django_escape(x)
  - name: django.template.@filters.escapejs
    params: [x]
    do: return django_safe(js_escape(py_text(x), "django"))
  - name: django.template.@filters.json_script
    params: [x, id]
    do: return django_json_script(x, id)
  - name: django.template.@filters.urlencode
    params: [x, 'safe="/"']
    do: return url_encode(py_text(x), safe)
  - name: django.template.@filters.iriencode
    params: [x]
    do: return django_like(x, url_encode(py_text(x), "/#%[]=:;$&()+,!?*@'~"))
  - name: django.template.@filters.slugify
    params: [x]
    do: return restrict(py_text(x), `[a-z0-9_-]*`)
  - name: django.template.@filters.addslashes
    params: [x]
    do: return django_like(x, replace(replace(replace(py_text(x), `\`, `\\`), `"`, `\"`), `'`, `\'`))
  - name: django.template.@filters.striptags
    params: [x]
    do: return django_like(x, markup_without_tags(x))
  - name: [django.template.@filters.linebreaks, django.template.@filters.linebreaksbr, django.template.@filters.linenumbers,
           django.template.@filters.urlize, django.template.@filters.urlizetrunc]
    params: [x]
    do: return django_safe(self.env.print(x))
  - name: django.template.@filters.unordered_list
    params: [x]
    do: return django_safe(self.env.print(element(self.env.items(x))))

  # Text
  - name: django.template.@filters.lower
    params: [x]
    do: return django_like(x, lower(py_text(x)))
  - name: django.template.@filters.upper
    params: [x]
    do: return upper(py_text(x))
  - name: [django.template.@filters.title, django.template.@filters.capfirst]
    params: [x]
    do: return django_like(x, title(py_text(x)))
  - name: [django.template.@filters.center, django.template.@filters.ljust, django.template.@filters.rjust,
           django.template.@filters.wordwrap, django.template.@filters.truncatewords, django.template.@filters.truncatewords_html,
           django.template.@filters.phone2numeric, django.template.@filters.intcomma, django.template.@filters.intword,
           django.template.@filters.apnumber, django.template.@filters.ordinal]
    params: [x]
    do: return django_like(x, pad(py_text(x)))
  - name: [django.template.@filters.truncatechars, django.template.@filters.truncatechars_html]
    params: [x, length]
    do: return django_like(x, slice(py_text(x), 0, number(length)))
  - name: django.template.@filters.cut
    params: [x, removed]
    do: return django_like(x, replace(py_text(x), py_text(removed), ""))
  - name: django.template.@filters.stringformat
    params: [x, spec]
    do: return django_like(x, format("percent", concat("%", spec), list(x)))
  - name: django.template.@filters.pprint
    params: [x]
    do: return django_like(x, repr(contents(x)))
  - name: django.template.@filters.default
    params: [x, otherwise]
    do: return x || otherwise
  - name: django.template.@filters.default_if_none
    params: [x, otherwise]
    do: return cond(x == nil, otherwise, x)
  - name: django.template.@filters.yesno
    params: [x, 'words="yes,no,maybe"']
    do: return element(split(words, ","))
  - name: django.template.@filters.pluralize
    params: [x, 'endings="s"']
    do: return oneof("", element(split(endings, ",")))
  - name: django.template.@filters.add
    params: [x, other]
    do: |
      if kind(x) == "list" || kind(x) == "int" { return x + other }
      sum := concat(py_text(x), py_text(other))
      return cond(is_markup(x) && is_markup(other), django_safe(sum), sum)

  # Numbers and dates
  - name: [django.template.@filters.length, django.template.@filters.wordcount, django.template.@filters.floatformat,
           django.template.@filters.filesizeformat]
    params: [x]
    do: return number(contents(x))
  - name: [django.template.@filters.length_is, django.template.@filters.divisibleby]
    do: return maybe()
  - name: [django.template.@filters.date, django.template.@filters.time, django.template.@filters.timesince,
           django.template.@filters.timeuntil]
    params: [x]
    do: return generated(`[\w ,.:+/-]*`)

  # Collections
  - name: django.template.@filters.join
    params: [x, separator]
    do: |
      items := list()
      for _, item := range self.env.items(x) { push(items, self.env.print(item)) }
      return django_safe(join(items, cond(known(separator), py_text(separator), self.env.print(separator))))
  - name: [django.template.@filters.first, django.template.@filters.last, django.template.@filters.random]
    params: [x]
    do: return element(self.env.items(x))
  - name: django.template.@filters.slice
    params: [x]
    do: return cond(kind(x) == "text" || kind(x) == "data", django_like(x, slice(x, 0, number(x))), many(element(self.env.items(x))))
  - name: [django.template.@filters.dictsort, django.template.@filters.dictsortreversed, django.template.@filters.make_list]
    params: [x]
    do: return many(element(self.env.items(x)))

  # Tags. One that has no model may print anything, and set any variable.
  - name: django.template.@tags.@member
    params: [name]
    do: |
      return func(context, args, named, body) {
        self.env.settings.open = true
        return django_safe(unknown(concat("the template tag ", name), contents(args), contents(named), body))
      }
  - name: django.template.@tags.url
    params: [context, args, named]
    do: |
      path := concat("/", generated(`[\w-]+`))
      for _, values := range list(args[1:], named) {
        for _, value := range values { path = concat(path, "/", url_encode(py_text(value), "/!$&'()*+,;=~:@")) }
      }
      return path
  - name: django.template.@tags.static
    params: [context, args]
    do: return concat("/static/", url_encode(py_text(args[0]), "/"))
  - name: [django.template.@tags.get_static_prefix, django.template.@tags.get_media_prefix]
    do: return "/static/"
  - name: django.template.@tags.querystring
    params: [context, args, named]
    do: return concat("?", url_encode(py_text(contents(list(args, named))), "&="))
  - name: django.template.@tags.csrf_token
    do: return django_safe(`<input type="hidden" name="csrfmiddlewaretoken">`)
  - name: [django.template.@tags.trans, django.template.@tags.translate]
    params: [context, args]
    do: return cond(known(args[0]), django_safe(args[0]), args[0])
  - name: [django.template.@tags.firstof, django.template.@tags.cycle]
    params: [context, args]
    do: return element(args)
  - name: [django.template.@tags.now, django.template.@tags.lorem, django.template.@tags.widthratio,
           django.template.@tags.get_current_language, django.template.@tags.get_current_language_bidi, django.template.@tags.get_current_timezone]
    do: return generated(`[\w ,.:+/-]*`)
  - name: [django.template.@tags.templatetag, django.template.@tags.resetcycle]
    do: return ""
  - name: [django.template.@tags.spaceless, django.template.@tags.cache, django.template.@tags.localize,
           django.template.@tags.localtime, django.template.@tags.timezone, django.template.@tags.language,
           django.template.@tags.compress]
    params: [context, args, named, body]
    do: return django_safe(body)
  - name: django.template.@tags.regroup
    params: [context, args]
    do: return many(dict("grouper", contents(args[0]), "list", args[0]))

helpers:
  # django_like marks a result as safe if the original was.
  - name: django_like
    params: [original, result]
    do: return cond(is_markup(original), django_safe(result), result)
