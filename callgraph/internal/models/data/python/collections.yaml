language: python
library: collections, dataclasses, attrs, enum, typing, types and abc
reference: https://docs.python.org/3/library/datatypes.html

aliases:
  typing_extensions: typing
  collections.abc: typing
  attrs.define: dataclasses.dataclass
  attrs.frozen: dataclasses.dataclass
  attr.define: dataclasses.dataclass
  attr.dataclass: dataclasses.dataclass
  attrs.field: dataclasses.field
  attr.field: dataclasses.field
  attrs.asdict: dataclasses.asdict
  attr.asdict: dataclasses.asdict

types:
  - {name: [collections.UserDict, collections.OrderedDict, collections.defaultdict], extends: [builtins.dict], sealed: true}
  - {name: collections.Counter, extends: [collections.defaultdict], sealed: true}
  - {name: collections.UserList, extends: [builtins.list], sealed: true}
  - {name: [dataclasses.Field, types.SimpleNamespace, typing.Alias, typing.NamedTuple, typing.TypedDict, enum.Enum], sealed: true}
  - {name: [enum.StrEnum, enum.IntEnum, enum.Flag, enum.IntFlag], extends: [enum.Enum], sealed: true}
  - {name: [abc.ABC, typing.Generic, typing.Protocol], sealed: true}

values:
  - name: [collections.UserDict.data, collections.UserList.data]
    value: self
  - name: typing.TYPE_CHECKING
    value: "false"
  - {name: typing.Annotated, value: 'py_alias("Annotated")'}
  - {name: typing.Optional, value: 'py_alias("Optional")'}
  - {name: typing.Union, value: 'py_alias("Union")'}
  - {name: typing.Literal, value: 'py_alias("Literal")'}
  - {name: [typing.List, typing.Sequence, typing.Set, typing.Iterable, typing.Tuple], value: 'py_alias("List")'}
  - {name: typing.Dict, value: 'py_alias("Dict")'}
  - name: [typing.Any, typing.Callable, typing.Type, typing.Awaitable, typing.Coroutine, typing.Iterator, typing.Generator]
    value: py_alias("Any")

functions:
  - name: collections.defaultdict
    params: [default_factory, source]
    do: |
      self.default_factory = default_factory
      py_update(self, source)
  - name: collections.Counter
    params: [source]
    do: |
      self.default_factory = func() { return 0 }
      if source != nil { self.update(source) }
  - name: collections.Counter.update
    params: [source]
    do: |
      for _, key := range py_drain(source) { put(self, key, py_some_int()) }
  # It shares its maps: a later write to it, or to one of them, shows in the other.
  - name: collections.ChainMap
    params: ["*maps"]
    do: |
      merged := dict()
      for _, one := range py_reversed(maps) { py_update(merged, one) }
      if len(maps) > 0 {
        put(merged, unknown("a key of a ChainMap"), unknown("a later write to a ChainMap's maps"))
        put(maps[0], unknown("a key of a ChainMap"), unknown("a write through a ChainMap"))
      }
      return merged
  - name: collections.defaultdict.@index
    params: [key]
    do: |
      if !has(self, key) { put(self, key, self.default_factory()) }
      return at(self, key, nil)
  - name: collections.deque
    params: [iterable, maxlen]
    do: return cond(maxlen == nil, py_drain(iterable), many(element(py_drain(iterable))))
  - name: array.array
    params: [typecode, initializer]
    do: return py_drain(initializer)
  - name: array.array.tounicode
    returns: join(self, "")
  - name: [types.MappingProxyType, weakref.proxy]
    params: [x]
    do: return x
  - name: weakref.ref
    params: [x]
    do: return func() { return x }
  - name: [weakref.WeakValueDictionary, weakref.WeakKeyDictionary]
    returns: dict()
  - name: types.SimpleNamespace
    params: ["**named"]
    do: |
      for name, value := range named { assign(self, name, value) }
  - name: types.MethodType
    params: [function, instance]
    do: return bind(function, instance)

  - name: collections.namedtuple
    params: [typename, field_names, defaults]
    do: return py_record_maker(cond(kind(field_names) == "text", split(replace(field_names, ",", " "), nil), field_names), defaults)
  - name: typing.NamedTuple
    params: ["*args", "**named"]
    do: |
      if kind(class_of(self)) != "class" { return py_record_maker(keys(py_update(dict(), args[1]))) }
      self._fields = py_field_names(class_of(self))
      py_set_fields(self, self._fields, args, named)
  - name: typing.NamedTuple.@items
    do: return py_map(func(name) { return get(self, name) }, list(self._fields))
  - name: typing.NamedTuple.@index
    params: [index]
    do: return py_drain(self)[index]
  - name: typing.NamedTuple._asdict
    do: return py_fields_of(self, self._fields)
  - name: typing.NamedTuple._replace
    params: ["**changes"]
    do: return py_set_fields(copy(self), list(), list(), changes)
  - name: typing.TypedDict
    params: ["*sources", "**named"]
    do: return cond(kind(class_of(self)) == "class", py_update(py_update(dict(), at(sources, 0, nil)), named), lib("builtins.dict"))

  - name: dataclasses.dataclass
    params: [cls, init=true]
    do: |
      finish := func(class) { return cond(init, py_dataclass(class), class) }
      return cond(cls == nil, finish, finish(cls))
  - name: dataclasses.field
    params: [default, default_factory, factory, init=true]
    do: return object("dataclasses.Field", "default", default_, "default_factory", default_factory || factory, "init", init)
  - name: dataclasses.asdict
    params: [obj]
    do: return cond(kind(obj) == "object", py_fields_of(obj, py_field_names(class_of(obj))), obj)
  - name: dataclasses.astuple
    params: [obj]
    do: return tuple(lib("dataclasses.asdict")(obj).values()...)
  - name: [dataclasses.replace, attrs.evolve, attr.evolve, copy.replace]
    params: [obj, "**changes"]
    do: return py_set_fields(copy(obj), list(), list(), changes)
  - name: dataclasses.fields
    params: [x]
    do: return py_map(func(name) { return object("dataclasses.Field", "name", name) }, list(py_field_names(cond(kind(x) == "class", x, class_of(x)))))

  - name: enum.Enum.@subclass
    do: |
      members := dict()
      for _, name := range keys(self) {
        value := get(self, name)
        if has_prefix(name, "_") || kind(value) == "function" { continue }
        if kind(value) == "library" && value == lib("builtins.Ellipsis") { value = cond(is(self, "enum.StrEnum"), lower(name), len(members) + 1) }
        put(members, name, object(self, "name", name, "value", value))
        assign(self, name, members[name])
      }
      self.__members__ = members
  - name: enum.auto
    returns: lib("builtins.Ellipsis")
  - name: enum.Enum
    params: [value]
    do: |
      if kind(class_of(self)) != "class" { return unknown("an enum made at run time", value) }
      for _, member := range class_of(self).__members__ {
        if member.value == cond(kind(value) == "object", value.value, value) { return member }
      }
      if has(class_of(self), "_missing_") { return class_of(self)._missing_(value) }
      throw(py_error("ValueError", concat(repr(value), " is not a valid member")))
  - name: enum.Enum.@class_index
    params: [name]
    do: return self.__members__[name]
  - name: enum.Enum.@class_items
    do: return self.__members__.values()
  - name: enum.Enum.@class_contains
    params: [x]
    do: |
      for _, member := range self.__members__ { if member == x { return true } }
      return false
  - name: enum.Enum.@eq
    params: [other]
    do: return cond(is(other, "enum.Enum"), self.name == other.name, self.value == other)
  - name: enum.Enum.@text
    do: return py_text(self.value)

  - name: [enum.unique, abc.abstractmethod, typing.final, typing.override, typing.overload, typing.runtime_checkable, typing.no_type_check]
    params: [x]
    do: return x
  - name: typing.cast
    params: [typ, val]
    do: return val
  - name: typing.NewType
    returns: py_same
  - name: [typing.TypeVar, typing.ParamSpec]
    do: return py_alias("Any")
  - name: typing.Alias.@index
    params: [args]
    do: return object("typing.Alias", "origin", self.origin, "args", cond(kind(args) == "tuple", list(args...), list(args)))
  - name: typing.Alias.@bitor
    params: [other]
    do: return object("typing.Alias", "origin", cond(other == nil, "Optional", "Union"), "args", list(self, other))
  - name: [abc.ABC, typing.Generic, typing.Protocol]

helpers:
  # py_own_method gives a method that the project's class of x defines or inherits, or nil.
  - name: py_own_method
    params: [x, name]
    do: |
      if kind(class_of(x)) != "class" { return nil }
      for _, class := range py_lineage(class_of(x)) { if has(class, name) { return get(x, name) } }
      return nil
  - name: py_alias
    params: [origin]
    returns: object("typing.Alias", "origin", origin, "args", list())
  - name: py_field_names
    params: [class]
    do: |
      names := dict()
      for _, ancestor := range py_lineage(class) {
        for _, field := range describe(ancestor).fields { put(names, field.name, true) }
      }
      return keys(names)
  - name: py_fields_of
    params: [x, names]
    do: |
      fields := dict()
      for _, name := range names { put(fields, name, get(x, name)) }
      return fields
  - name: py_set_fields
    params: [x, names, args, named]
    do: |
      for i, name := range names { if i < len(args) { assign(x, name, args[i]) } }
      for name, value := range named { assign(x, name, value) }
      return x
  - name: py_record_maker
    params: [names, defaults]
    do: |
      return func(named keywords, args ...any) {
        record := object("typing.NamedTuple", "_fields", names)
        py_set_fields(record, py_reversed(names), py_reversed(defaults || list()), dict())
        return py_set_fields(record, names, args, named)
      }
  - name: py_dataclass
    params: [class]
    do: |
      if has(class, "__init__") { return class }
      names, specs := list(), dict()
      for _, name := range py_field_names(class) {
        spec := get(class, name, nil)
        if is(spec, "dataclasses.Field") { put(specs, name, spec) }
        if !has(specs, name) || spec.init { push(names, name) }
      }
      class.__match_args__ = names
      class.__init__ = func(instance any, named keywords, args ...any) {
        for name, spec := range specs { assign(instance, name, cond(spec.default_factory == nil, spec.default_, spec.default_factory())) }
        py_set_fields(instance, names, args, named)
        if finish := py_own_method(instance, "__post_init__") || py_own_method(instance, "__attrs_post_init__"); finish != nil { finish() }
      }
      return class
