language: java
library: Class, Enum and java.lang.reflect
reference: https://docs.oracle.com/en/java/javase/21/docs/api/java.base/java/lang/reflect/package-summary.html

types:
  - {name: [java.lang.Class, java.lang.reflect.Method, java.lang.reflect.Constructor, java.lang.reflect.Field]}
  - {name: java.lang.Enum, extends: [java.lang.Object], sealed: true}

functions:
  - name: [java.lang.Class.forName, java.lang.ClassLoader.loadClass]
    params: [name]
    sinks:
      - {class: code_injection, context: module, value: name}
    do: |
      name = as_shipped(name)
      if !known(name) { return unknown("a class chosen at run time", name) }
      if found := module(name); found != nil { return get(found, after_last(name, ".")) }
      return lib(name)
  - {name: [java.lang.Class.getName, java.lang.Class.getCanonicalName, java.lang.Class.getTypeName], do: return java_class_name(self)}
  - {name: java.lang.Class.getPackageName, do: 'return cond(kind(self) == "class", describe(self).module, before_last(java_class_name(self), "."))'}
  - {name: java.lang.Class.getSimpleName, do: 'return after_last(java_class_name(self), ".")'}
  - {name: java.lang.Class.getClassLoader, returns: 'object("java.lang.ClassLoader")'}
  - {name: java.lang.Class.getResourceAsStream, params: [name], do: 'return lib("java.lang.ClassLoader.getResourceAsStream")(name)'}
  - {name: java.lang.Class.getResource, params: [name], do: 'return lib("java.lang.ClassLoader.getResource")(name)'}
  - {name: java.lang.Class.isInstance, params: [x], do: 'return cond(kind(x) == "data", maybe(), is(x, self))'}
  - {name: java.lang.Class.cast, params: [x], do: return x}
  - {name: java.lang.Class.asSubclass, do: return self}
  - {name: java.lang.Class.getEnumConstants, do: return self.values()}
  - {name: java.lang.Class.newInstance, do: return self()}
  - {name: [java.lang.Class.getConstructor, java.lang.Class.getDeclaredConstructor], do: 'return object("java.lang.reflect.Constructor", "owner", self)'}
  - {name: java.lang.reflect.Constructor.newInstance, params: ["*args"], do: 'return apply(self.owner, java_array_or(args))'}
  - {name: [java.lang.Class.getMethod, java.lang.Class.getDeclaredMethod], params: [name], do: 'return object("java.lang.reflect.Method", "owner", self, "name", name)'}
  - name: [java.lang.Class.getMethods, java.lang.Class.getDeclaredMethods]
    do: |
      if kind(self) != "class" { return unknown("the methods of a class", self) }
      return java_map(describe(self).methods, func(method) { return self.getMethod(after_last(describe(method).name, ".")) })
  - name: java.lang.reflect.Method.invoke
    params: [target, "*args"]
    do: |
      method := get(cond(target == nil, self.owner, target), self.name, nil)
      if method != nil { return apply(method, java_array_or(args)) }
      if kind(self.owner) == "class" && !known(self.name) { java_throw("java.lang.NoSuchMethodException", self.name) }
      escape(target, args)
      return unknown("a method called by reflection", target, contents(args))
  - {name: [java.lang.Class.getField, java.lang.Class.getDeclaredField], params: [name], do: 'return object("java.lang.reflect.Field", "owner", self, "name", name)'}
  - {name: java.lang.reflect.Field.get, params: [target], do: 'return get(cond(target == nil, self.owner, target), self.name)'}
  - {name: java.lang.reflect.Field.set, params: [target, value], do: 'assign(cond(target == nil, self.owner, target), self.name, value)'}
  - {name: [java.lang.reflect.Method.getName, java.lang.reflect.Field.getName], returns: self.name}
  - {name: [java.lang.reflect.Method.setAccessible, java.lang.reflect.Field.setAccessible, java.lang.reflect.Constructor.setAccessible]}

  - {name: java.lang.Enum, do: return}
  - {name: java.lang.Enum.toString, do: return self.name()}
  - {name: java.lang.Enum.compareTo, params: [other], do: 'return self.ordinal() - other.ordinal()'}
  - {name: java.util.EnumSet.allOf, params: [class], do: return set(class.values()...)}

helpers:
  - name: java_class_name
    params: [class]
    do: |
      if kind(class) == "class" { return concat(describe(class).module, ".", describe(class).name) }
      return cond(kind(class) == "library", describe(class).name, restrict(class, `[\w.$]+`))
