language: python
library: what rendering is in both Jinja and Django; lowered templates call these methods on their env
reference: https://jinja.palletsprojects.com/en/stable/templates/

types:
  # One template being rendered. Fields: dialect; autoescape; blocks, the versions of each block,
  # the most derived first; settings, which all templates of a page share.
  - {name: templates.Env}
  # A variable that the context does not hold.
  - {name: templates.Undefined}
  # A variable that an extension with no model may supply. It is taken to be no markup.
  - {name: templates.Foreign}

functions:
  - name: templates.Env.print
    params: [x]
    do: |
      if self.autoescape { return markup_escaped(x) }
      return py_text(x)
  - name: templates.Env.truth
    params: [x]
    do: return !!x
  - name: templates.Env.undefined
    do: return object("templates.Undefined")
  - name: templates.Env.unreadable
    params: [what, context]
    returns: unknown(what, contents(context))

  # Variables
  - name: templates.Env.scope
    params: [context, locals]
    do: |
      all := copy(context)
      for name, x := range locals { put(all, name, x) }
      return all
  - name: templates.Env.export
    params: [locals]
    do: self.exports = locals
  - name: templates.Env.items
    params: [x]
    do: return cond(x == nil, list(), cond(kind(x) == "list", x, py_drain(x)))
  - name: templates.Env.item
    params: [x, key]
    do: |
      switch kind(x) {
      case "map", "list", "tuple": return at(x, key, self.undefined())
      case "nil": return self.undefined()
      case "object": if kind(key) == "text" { return self.member(x, key) }
      }
      return at(x, key, self.undefined())

  # Other templates
  - name: templates.Env.find
    params: [name]
    do: return template_find(self.dialect, name)
  - name: templates.Env.enter
    params: [name]
    do: |
      env := self.inherit(name)
      env.blocks = dict()
      return env
  - name: templates.Env.escaping
    params: ["on"]
    do: |
      env := copy(self)
      env.autoescape = on
      return env
  - name: templates.Env.define
    params: [name, block]
    do: |
      versions := list(at(self.blocks, name, list())...)
      push(versions, block)
      put(self.blocks, name, versions)
      return len(versions) - 1
  - name: templates.Env.block
    params: [name, level]
    do: return at(at(self.blocks, name, list()), level, func() { return "" })

  - name: templates.Undefined.@text
    returns: '""'
  - name: templates.Undefined.@truth
    returns: "false"
  - name: templates.Undefined.@items
    returns: list()
  - name: templates.Undefined.@contains
    returns: "false"
  # In Jinja these fail, so a template that does them counts on a global.
  - name: [templates.Undefined.@member, templates.Undefined.@index, templates.Foreign.@member, templates.Foreign.@index]
    returns: object("templates.Foreign")
  - name: [templates.Undefined.@call, templates.Foreign.@call]
    params: ["*args", "**named"]
    returns: unknown("a template function that has no model", contents(args), contents(named))
  - name: templates.Foreign.@text
    returns: unknown("a template variable that the view does not supply")
  - name: [templates.Foreign.@truth, templates.Foreign.@contains, templates.Foreign.@eq]
    returns: maybe()
  - name: templates.Foreign.@items
    returns: many(self)

helpers:
  # template_find gives a function of (context, env) for a name, a list of names or a template object.
  - name: template_find
    params: [dialect, name]
    do: |
      if kind(name) == "list" || kind(name) == "tuple" { name = element(name) }
      if kind(name) == "object" { return name.run }
      found := template(dialect, name)
      if found != nil { return found }
      return func(context) { return unknown(concat("the template ", cond(known(name), name, "that is chosen at run time")), contents(context)) }
  - name: template_compile
    params: [dialect, source]
    do: |
      if known(source) { return template_text(dialect, source) }
      // The text shows as it is, and may print any variable in any way.
      return func(context) { return concat(py_text(source), cond(len(context) == 0, "", unknown("a template that is built at run time", contents(context)))) }
  - name: template_context
    params: [given]
    do: |
      if given == nil { return dict() }
      if kind(given) == "map" { return given }
      if kind(given) == "object" && kind(given.dicts) == "map" { return given.dicts }
      return dict("@rest", given)
  - name: template_lookup
    params: [context, name, missing]
    do: |
      if has(context, "@rest") && !has(context, name) { return at(context["@rest"], name, missing) }
      return at(context, name, missing)
  # The values of a request are reached with a dot too.
  - name: template_member
    params: [x, name]
    do: |
      if is(x, "web.Values") && !one_of(name, "get", "getlist", "items", "keys", "values", "lists", "to_dict", "dict", "urlencode") { return x.get(name, "") }
      if is(x, "flask.Config") && !one_of(name, "get", "get_namespace", "items", "keys", "values", "root_path") { return x[name] }
      return get(x, name)
  - name: template_counters
    params: [names]
    do: |
      counters := dict("first", maybe(), "last", maybe())
      for _, name := range names { put(counters, name, to_int(generated(`[0-9]+`))) }
      return counters
  # template_unknown_filter is a filter that has no model.
  - name: template_unknown_filter
    params: [name]
    do: |
      return func(x any, named keywords, rest ...any) {
        escape(x, rest, named)
        return unknown(concat("the template filter ", name), contents(x), contents(rest), contents(named))
      }
