language: python
library: the statements and operators that the lowering turns into calls
reference: https://docs.python.org/3/reference/

types:
  - name: [builtins.@namespace, builtins.@rejection, builtins.@answer]

functions:
  # A coroutine that has failed before it was awaited.
  - {name: builtins.@rejection.@await, do: throw(self.reason)}
  - {name: builtins.@answer.@await, do: return self.value}

  # with
  - name: builtins.@enter
    params: [manager]
    do: |
      if !is(manager, "contextlib.Generated") { return py_enter(manager) }
      manager._paused = manager._pause()
      return element(py_drain(manager._paused))
  - name: builtins.@leave
    params: [manager]
    do: |
      if is(manager, "contextlib.Generated") { return resume(manager._paused) }
      if leave := py_exit_method(manager); leave != nil { leave(nil, nil, nil) }
  # The classes of the exceptions that a manager keeps from going further.
  - name: builtins.@swallowed
    params: [manager]
    do: |
      if is(manager, "contextlib.suppress") || is(manager, "contextlib.Generated") { return manager._classes }
      leave, error := py_exit_method(manager), unknown("the exception being handled")
      if leave != nil && leave(error, error, nil) { return tuple(lib("builtins.BaseException")) }
      return tuple()
  - name: builtins.@current_exception
    returns: unknown("the exception being handled")

  # Elements
  - name: builtins.@delete
    params: [x, key]
    do: |
      if kind(x) == "object" { x.__delitem__(key) } else { remove(x, key) }
  - name: builtins.@splice
    params: [x, items]
    do: |
      // What was replaced may or may not be left.
      py_extend(x, items)
      py_extend(x, many(element(x)))
      shuffle(x)
  - name: builtins.@stride
    params: [x, low, high, step]
    do: |
      if step == 1 { return x[low:high] }
      whole := step == -1 && low == nil && high == nil
      if kind(x) == "list" || kind(x) == "tuple" { return cond(whole, py_reversed(x), many(element(x))) }
      return cond(whole, reverse(x), mangle(x))
  - name: builtins.@is_mutable
    params: [x]
    do: return kind(x) == "list" || kind(x) == "set" || kind(x) == "map"
  - name: builtins.@absorb
    params: [x, more]
    do: |
      if kind(x) == "list" { py_extend(x, more) } else { x.update(more) }
      return x
  - name: builtins.@keywords
    params: [x]
    do: return cond(kind(x) == "object", py_update(dict(), x), x)
  - name: builtins.@number
    params: [digits]
    returns: number(digits)

  # match
  - name: builtins.@is_sequence
    params: [x]
    do: return py_has_kind(x, "list") || kind(x) == "tuple" || kind(x) == "object" && maybe()
  - name: builtins.@is_mapping
    params: [x]
    do: return py_has_kind(x, "map") || kind(x) == "object" && maybe()
  - name: builtins.@positional
    params: [x, index]
    do: |
      if kind(x) != "object" { return x }
      if names := get(x, "__match_args__", nil); names != nil { return get(x, names[index]) }
      return unknown("a positional pattern", x)

  # Modules and classes
  - name: builtins.@imported
    params: [source, name, current]
    do: |
      if kind(source) == "module" { return cond(has(source, name), get(source, name), current) }
      if kind(source) == "library" && !has_prefix(text(describe(source).name), ".") { return current }
      // A module that is missing from the project, such as local settings, is the operator's. It is
      // taken to change single values, and to leave the tables that wire the program together.
      if one_of(kind(current), "list", "tuple", "map", "function", "class", "module", "library") { return current }
      return oneof(current, operator("settings", name))
  - name: builtins.@local_settings
    params: [source, name, found]
    returns: cond(kind(source) == "module" && kind(found) == "data" && !has(source, name), operator("settings", name), found)
  # Data that has proved to be of a library's type is any such object, if its model can make one.
  - name: builtins.@narrowed
    params: [x, class]
    returns: cond(kind(x) == "data" && kind(class) == "library" && declares(class, "_any"), class._any, x)
  - name: builtins.@metaclass
    params: [class, meta]
    do: |
      if meta != lib("abc.ABCMeta") && meta != lib("builtins.type") { escape(class) }
      return class
  - name: builtins.@name
    params: [x]
    do: |
      switch kind(x) {
      case "function", "class", "module": return get(x, "__name__", nil) || describe(x).name
      case "library": return generated(`\w+`)
      }
      return x.__name__
  - name: builtins.@mro
    params: [class]
    do: |
      if kind(class) == "class" { return tuple(describe(class).ancestry...) }
      return class.__mro__

  # vars(x) and x.__dict__
  - name: builtins.@namespace.@index
    params: [name]
    do: return get(self.owner, name)
  - name: [builtins.@namespace.get, builtins.@namespace.pop]
    params: [name, default]
    do: return get(self.owner, name, default_)
  - name: builtins.@namespace.@setindex
    params: [name, value]
    do: assign(self.owner, name, value)
  - name: builtins.@namespace.setdefault
    params: [name, default]
    do: |
      if !has(self.owner, name) { assign(self.owner, name, default_) }
      return get(self.owner, name)
  - name: builtins.@namespace.@contains
    params: [name]
    returns: has(self.owner, name)
  - name: [builtins.@namespace.keys, builtins.@namespace.@items]
    returns: keys(self.owner)
  - name: builtins.@namespace.update
    params: [other, "**named"]
    do: |
      for name, value := range py_update(py_update(dict(), other), named) { assign(self.owner, name, value) }
  - name: builtins.@namespace.@member
    params: [name]
    do: return get(py_update(dict(), self), name)

helpers:
  - name: py_enter
    params: [manager]
    do: |
      if kind(manager) != "object" { return manager }
      enter := get(manager, "__enter__", nil) || get(manager, "__aenter__", nil)
      return cond(enter == nil, manager, enter())
  - name: py_exit_method
    params: [manager]
    do: |
      // Of the libraries' managers, only contextlib's, locks and transactions do on leaving anything that matters here.
      if is(manager, "django.db.Atomic") { return manager.__exit__ }
      if kind(manager) != "object" || kind(class_of(manager)) != "class" && !is(manager, "contextlib.AbstractContextManager") { return nil }
      leave := get(manager, "__exit__", nil) || get(manager, "__aexit__", nil)
      return cond(kind(leave) == "data", nil, leave)
