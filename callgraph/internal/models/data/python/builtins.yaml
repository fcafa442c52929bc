language: python
library: the built-in functions
reference: https://docs.python.org/3/library/functions.html

aliases:
  __builtin__: builtins
  builtins.__builtins__: builtins
  builtins.unicode: builtins.str
  builtins.basestring: builtins.str
  builtins.long: builtins.int
  builtins.xrange: builtins.range
  builtins.unichr: builtins.chr
  builtins.raw_input: builtins.input

types:
  - {name: builtins.object, sealed: true}
  - name: builtins.@modules

values:
  - name: [builtins.Ellipsis, builtins.NotImplemented]
    value: object("builtins.object")
    once: true
  - name: builtins.__debug__
    value: "true"
  - name: [builtins.int.real, builtins.int.numerator]
    value: self

functions:
  - name: [builtins.object, builtins.object.__init_subclass__]
    do: return
  - name: builtins.object.__new__
    params: [cls]
    returns: object(cls)

  # Code
  - name: [builtins.eval, builtins.exec]
    params: [source, globals, locals]
    sinks:
      - {class: code_injection, context: code, value: source}
    do: escape(globals, locals)
    returns: unknown("the result of evaluated code", source)
  - name: builtins.compile
    params: [source]
    sinks:
      - {class: code_injection, context: code, value: source}
    returns: source
  - name: builtins.execfile
    params: [filename]
    sinks:
      - {class: path_traversal, context: path, value: filename}
      - {class: code_injection, context: code, value: file(filename)}
  - name: builtins.__import__
    params: [name, globals, locals, fromlist]
    do: |
      found := py_import(name)
      if fromlist || !known(name) { return found }
      return py_import(before(name, "."))
  # A module whose name is computed stands for every one that it may be, as when plug-ins are loaded.
  - name: builtins.@modules.@member
    params: [name]
    do: |
      other, functions, values := unknown("a module chosen at run time", self._name), list(), list()
      for _, candidate := range self._modules {
        if has(candidate, name) { push(cond(kind(get(candidate, name)) == "function", functions, values), get(candidate, name)) }
      }
      if !functions { return oneof(other, values...) }
      return func(named keywords, args ...any) {
        escape(values)
        for _, function := range functions { survive(func() { apply(function, args, named) }) }
        return unknown("a function of a module chosen at run time", contents(args), contents(named))
      }

  # The terminal
  - name: builtins.print
    params: ["*values", 'sep=" "', 'end="\n"', file]
    do: |
      parts := list()
      for _, value := range values { push(parts, py_text(value)) }
      line := join(parts, cond(sep == nil, " ", sep))
      if file == nil { sink("log_injection", "log", line) } else { file.write(concat(line, end || "")) }
  - name: [builtins.input, getpass.getpass]
    returns: operator("standard input")
  - name: [builtins.exit, builtins.quit]
    do: exit()
  - name: [builtins.breakpoint, builtins.help]

  # Numbers
  - name: builtins.int
    params: [x=0, base=10]
    do: |
      switch kind(x) {
      case "int": return x
      case "bool": return cond(x, 1, 0)
      case "float": return to_int(x)
      case "nil": throw(py_error("TypeError", "int() takes text or a number"))
      case "object": return to_int(number(contents(x)))
      }
      if !is_int(x, base, "python") { throw(py_error("ValueError", concat("invalid literal for int(): ", repr(x)))) }
      return to_int(x, base)
  - name: builtins.float
    params: [x=0]
    do: |
      if kind(x) == "object" { return to_float(number(contents(x))) }
      if kind(x) != "int" && kind(x) != "float" && !is_float(x, "python") {
        throw(py_error("ValueError", concat("could not convert string to float: ", repr(x))))
      }
      return to_float(x)
  - name: builtins.bool
    params: [x]
    do: return !!x
  - name: [builtins.complex, builtins.hash, builtins.int.from_bytes, builtins.float.fromhex]
    params: ["*parts"]
    do: return number(contents(parts))
  - name: builtins.id
    do: return to_int(generated(`\d+`))
  - name: builtins.abs
    params: [x]
    returns: abs(x)
  - name: builtins.round
    params: [number, ndigits]
    returns: cond(ndigits == nil, to_int(number(number)), number(number))
  - name: builtins.pow
    params: [base, exp, mod]
    returns: cond(mod == nil, pow(base, exp), number(base, exp, mod))
  - name: builtins.divmod
    params: [a, b]
    returns: tuple(floordiv(a, b), a % b)
  - name: builtins.sum
    params: [iterable, start=0]
    do: |
      total := start
      for _, x := range py_drain(iterable) { total = total + x }
      return total
  - name: builtins.min
    params: ["*args", key, default]
    do: |
      if len(args) == 2 && key == nil && py_is_number(args[0], args[1]) { return min(args[0], args[1]) }
      return py_extreme(args, key, default_)
  - name: builtins.max
    params: ["*args", key, default]
    do: |
      if len(args) == 2 && key == nil && py_is_number(args[0], args[1]) { return max(args[0], args[1]) }
      return py_extreme(args, key, default_)
  - name: [builtins.hex, builtins.oct, builtins.bin]
    params: [x]
    returns: restrict(x, `-?0[xob][0-9a-f]+`)
  - name: builtins.chr
    params: [code]
    returns: from_code(code)
  - name: builtins.ord
    params: [c]
    returns: char_code(c, 0)
  - name: [builtins.int.bit_length, builtins.int.bit_count, builtins.int.conjugate]
    returns: number(self)
  - name: builtins.int.is_integer
    returns: check(self)
  - name: builtins.int.to_bytes
    returns: mangle(self)
  - name: builtins.int.__str__
    returns: text(self)

  # Iteration. An iterator is the list of what it has yet to give.
  - name: builtins.len
    params: [x]
    do: |
      if kind(x) != "object" { return len(x) }
      if measure := get(x, "__len__", nil); measure != nil { return measure() }
      return len(py_drain(x))
  - name: builtins.range
    params: [start, stop, step=1]
    do: |
      if stop == nil { start, stop = 0, start }
      if !known(start) || !known(stop) || !known(step) || step == 0 || (stop-start)*step > 16*step*step {
        return many(to_int(number(start, stop, generated(`\d+`))))
      }
      numbers := list()
      for i := start; (stop-i)*step > 0; i += step { push(numbers, i) }
      return numbers
  - name: [builtins.iter, builtins.aiter]
    params: [source, "*sentinel"]
    do: |
      if len(sentinel) > 0 { return many(source()) }
      return py_drain(source)
  - name: [builtins.next, builtins.anext]
    params: [iterator, "*fallback"]
    do: |
      if kind(iterator) == "object" {
        if step := get(iterator, "__next__", nil); step != nil { return step() }
        iterator = py_drain(iterator)
      }
      if kind(iterator) == "data" { return oneof(element(iterator), fallback...) }
      if len(iterator) > 0 { return remove(iterator, 0) }
      if len(fallback) > 0 { return fallback[0] }
      throw(object("builtins.StopIteration"))
  - name: builtins.enumerate
    params: [iterable, start=0]
    do: |
      pairs := list()
      for i, x := range py_drain(iterable) { push(pairs, tuple(i+start, x)) }
      return pairs
  - name: builtins.zip
    params: ["*iterables"]
    do: return py_zip(iterables)
  - name: builtins.map
    params: [function, "*iterables"]
    do: return py_map(function, iterables)
  - name: builtins.filter
    params: [function, iterable]
    do: |
      kept := list()
      for _, x := range py_drain(iterable) {
        if cond(function == nil, x, function(x)) { push(kept, x) }
      }
      return kept
  - name: builtins.sorted
    params: [iterable, key]
    do: |
      items := py_drain(iterable)
      py_sort(items, key)
      return items
  - name: builtins.reversed
    params: [sequence]
    do: return py_reversed(sequence)
  - name: builtins.any
    params: [iterable]
    do: |
      for _, x := range py_drain(iterable) { if x { return true } }
      return false
  - name: builtins.all
    params: [iterable]
    do: |
      for _, x := range py_drain(iterable) { if !x { return false } }
      return true
  - name: builtins.slice
    params: ["*bounds"]
    returns: unknown("a slice object", bounds)

  # Reflection
  - name: builtins.getattr
    params: [x, name, "*fallback"]
    do: |
      if len(fallback) > 0 { return get(x, name, fallback[0]) }
      return get(x, name)
  - name: builtins.hasattr
    params: [x, name]
    do: |
      if kind(x) == "data" || kind(x) == "library" || kind(x) == "object" && kind(class_of(x)) != "class" { return maybe() }
      missing := lib("builtins.NotImplemented")
      return get(x, name, missing) != missing
  - name: [builtins.setattr, builtins.object.__setattr__]
    params: [x, name, value]
    do: assign(x, name, value)
  - name: builtins.delattr
    params: [x, name]
    do: remove(x, name)
  - name: builtins.vars
    params: [x]
    do: return cond(kind(x) == "data", x, object("builtins.@namespace", "owner", x))
  - name: builtins.dir
    params: [x]
    do: |
      names := list(keys(x)...)
      if kind(x) == "object" && kind(class_of(x)) == "class" { x = class_of(x) }
      if kind(x) == "class" {
        for _, class := range py_lineage(x) { py_extend(names, keys(class)) }
      }
      return names
  - name: builtins.callable
    params: [x]
    do: |
      switch kind(x) {
      case "function", "class", "library": return true
      case "object": return get(x, "__call__", nil) != nil || kind(class_of(x)) != "class" && maybe()
      case "data": return maybe()
      }
      return false
  - name: builtins.isinstance
    params: [x, classes]
    do: return py_is_instance(x, classes)
  - name: builtins.issubclass
    params: [x, classes]
    do: |
      if kind(classes) != "tuple" { return is(x, classes) }
      for _, class := range classes { if is(x, class) { return true } }
      return false
  - name: builtins.type
    params: [x, "*definition"]
    do: |
      if len(definition) == 0 { return py_type(x) }
      escape(definition)
      return unknown("a class made at run time", x)
  - name: [builtins.staticmethod, builtins.memoryview]
    params: [x]
    do: return x

  - name: builtins.function.__call__
    params: ["*args", "**named"]
    do: return apply(self, args, named)
  - name: builtins.function.__get__
    params: [instance]
    do: return bind(self, instance)

helpers:
  - name: py_import
    params: [name]
    sinks:
      - {class: code_injection, context: data, value: name}
    do: |
      found := module(name)
      if kind(found) == "list" { return object("builtins.@modules", "_modules", found, "_name", name) }
      if found != nil { return found }
      return cond(known(name), lib(name), unknown("a module chosen at run time", name))
  - name: py_is_number
    params: [a, b]
    returns: kind(a) == "int" || kind(a) == "float" || kind(b) == "int" || kind(b) == "float"
  - name: py_extreme
    params: [args, key, default]
    do: |
      items := cond(len(args) == 1, py_drain(args[0]), list(args...))
      if len(items) == 0 { return default_ }
      py_sort(items, key)
      return element(items)
  # py_lineage lists a class of the project and those that it extends, the furthest first.
  - name: py_lineage
    params: [class]
    do: |
      lineage := list()
      for _, base := range describe(class).bases {
        if kind(base) == "class" { py_extend(lineage, py_lineage(base)) }
      }
      push(lineage, class)
      return lineage
  - name: py_type
    params: [x]
    do: |
      if kind(x) == "object" { return class_of(x) }
      for name, class := range py_plain_types() { if py_has_kind(x, name) { return class } }
      return lib("builtins.object")
  - name: py_plain_types
    returns: >-
      dict("text", lib("builtins.str"), "int", lib("builtins.int"), "float", lib("builtins.float"), "bool", lib("builtins.bool"),
      "list", lib("builtins.list"), "map", lib("builtins.dict"), "tuple", lib("builtins.tuple"), "set", lib("builtins.set"))
  - name: py_has_kind
    params: [x, name]
    returns: cond(kind(x) == "data", is_kind(x, name), kind(x) == name)
  - name: py_is_instance
    params: [x, class]
    do: |
      if kind(class) == "tuple" || kind(class) == "list" {
        for _, one := range class { if py_is_instance(x, one) { return true } }
        return false
      }
      if class == nil { return x == nil }
      if kind(class) == "class" { return is(x, class) }
      if kind(class) != "library" { return check(contents(x)) }
      switch class {
      case lib("builtins.object"): return true
      case lib("builtins.type"): return kind(x) == "class"
      case lib("builtins.str"): return py_has_kind(x, "text") && !is(x, "pathlib.Path") && !is(x, "datetime.datetime") && !is(x, "uuid.UUID")
      // Text and bytes are one kind of value here.
      case lib("builtins.bytes"), lib("builtins.bytearray"): return py_has_kind(x, "text") && maybe()
      case lib("builtins.int"): return py_has_kind(x, "int") || kind(x) == "bool"
      case lib("builtins.float"): return py_has_kind(x, "float")
      case lib("builtins.bool"): return py_has_kind(x, "bool")
      case lib("builtins.tuple"): return py_has_kind(x, "tuple") || is(x, "typing.NamedTuple")
      case lib("builtins.set"), lib("builtins.frozenset"): return py_has_kind(x, "set")
      case lib("builtins.list"): return py_has_kind(x, "list")
      case lib("builtins.dict"): return py_has_kind(x, "map") || is(x, "web.Values")
      }
      return is(x, class) || !is(x, "builtins.BaseException") && x != nil && maybe()
