language: python
library: pickle, marshal, shelve, PyYAML and the other formats that can build any object
reference: https://docs.python.org/3/library/pickle.html

aliases:
  cPickle: pickle
  _pickle: pickle
  dill: pickle
  cloudpickle: pickle
  yaml.loader: yaml
  yaml.cyaml: yaml
  yaml.constructor.UnsafeConstructor: yaml.constructor.Constructor
  yaml.CLoader: yaml.Loader
  yaml.UnsafeLoader: yaml.Loader
  yaml.CUnsafeLoader: yaml.Loader
  yaml.CSafeLoader: yaml.SafeLoader
  yaml.BaseLoader: yaml.SafeLoader
  yaml.CBaseLoader: yaml.SafeLoader
  yaml.CFullLoader: yaml.FullLoader

types:
  - name: [pickle.Unpickler, ruamel.yaml.YAML]
  # What a loader can build is decided by the constructor among its bases.
  - name: [yaml.constructor.SafeConstructor, yaml.constructor.FullConstructor, yaml.constructor.Constructor]
  - {name: yaml.SafeLoader, extends: [yaml.constructor.SafeConstructor]}
  - {name: yaml.FullLoader, extends: [yaml.constructor.FullConstructor]}
  - {name: yaml.Loader, extends: [yaml.constructor.Constructor]}
  - {name: [pickle.PickleError, yaml.YAMLError], extends: [builtins.Exception]}
  - {name: [pickle.UnpicklingError, pickle.PicklingError], extends: [pickle.PickleError]}

values:
  - name: [pickle.HIGHEST_PROTOCOL, pickle.DEFAULT_PROTOCOL]
    value: py_some_int()

functions:
  - name: [pickle.loads, marshal.loads, jsonpickle.decode, jsonpickle.loads]
    params: [data]
    returns: py_unpickle(data)
  - name: [pickle.load, marshal.load]
    params: [file]
    returns: py_unpickle(py_read(file))
  - name: [joblib.load, pandas.read_pickle]
    params: [source]
    returns: py_unpickle(py_source(source))
  - name: numpy.load
    params: [file, mmap_mode, allow_pickle]
    returns: cond(allow_pickle, py_unpickle(py_source(file)), decode(py_source(file), "binary"))
  # Before 2.6 weights_only was off by default, and a file could run code in spite of it (CVE-2025-32434).
  - name: torch.load
    params: [f, "*rest", weights_only=true]
    returns: py_load(py_source(f), cond(weights_only == false, false, py_at_least("torch", 2, 6)), "torch")
  - name: shelve.open
    params: [filename]
    returns: py_unpickle(py_source(filename))
  # A pickle that the program made holds its data as data.
  - name: [pickle.dumps, marshal.dumps, jsonpickle.encode]
    params: [obj]
    returns: py_pickle(obj)
  - name: [pickle.dump, marshal.dump, joblib.dump]
    params: [obj, file]
    do: if kind(file) == "object" { file.write(py_pickle(obj)) } else { write_file(py_touch(file), py_pickle(obj)) }
  - name: pickle.Unpickler
    params: [file]
    do: self._file = file
  - name: pickle.Unpickler.load
    do: |
      data := py_read(self._file)
      return py_unpickle(cond(py_own_method(self, "find_class") == nil, data, unknown("an unpickler's find_class", data)))

  - name: [yaml.safe_load, yaml.compose, yaml.parse]
    params: [stream]
    returns: decode(py_read(stream), "yaml")
  - name: yaml.safe_load_all
    params: [stream]
    returns: many(decode(py_read(stream), "yaml"))
  - name: yaml.load
    params: [stream, Loader]
    do: return py_load_yaml(stream, Loader)
  - name: yaml.load_all
    params: [stream, Loader]
    do: return many(py_load_yaml(stream, Loader))
  - name: [yaml.full_load, yaml.full_load_all]
    params: [stream]
    returns: py_load_yaml(stream, lib("yaml.FullLoader"))
  - name: [yaml.unsafe_load, yaml.unsafe_load_all]
    params: [stream]
    returns: py_unpickle(py_read(stream))
  - name: [yaml.dump, yaml.safe_dump, yaml.dump_all, yaml.safe_dump_all, ruamel.yaml.YAML.dump]
    params: [data, stream]
    do: if stream != nil { stream.write(mangle(contents(data))) }
    returns: mangle(contents(data))
  - name: ruamel.yaml.YAML
    params: [typ]
    do: self.typ = typ
  - name: [ruamel.yaml.YAML.load, ruamel.yaml.YAML.load_all]
    params: [stream]
    returns: py_load(py_read(stream), self.typ != "unsafe", "ruamel.yaml")

helpers:
  - name: py_unpickle
    params: [data]
    sinks:
      - {class: deserialization, context: data, value: data}
    returns: decode(data, "pickle")
  - name: py_pickle
    params: [x]
    returns: unknown("a pickle of the program's own", contents(x))
  # py_load decodes data; safe is nil where that depends on a version of library that is not known.
  - name: py_load
    params: [data, safe, library]
    do: |
      if safe == nil { py_unpickle(py_by_version(library, data)) } else if !safe { py_unpickle(data) }
      return decode(data, "yaml")
  - name: py_by_version
    params: [library, data]
    returns: cond(known(data), data, unknown(concat("the version of ", library), data))
  # Since 5.4 FullLoader builds no arbitrary object. With no loader, load used it from 5.1 until 6 made that an error.
  - name: py_load_yaml
    params: [stream, loader]
    do: |
      data, mended := py_read(stream), py_at_least("pyyaml", 5, 4)
      switch {
      case loader == nil: return py_load(data, !!mended)
      case is(loader, "yaml.constructor.Constructor"): return py_load(data, false)
      case is(loader, "yaml.constructor.FullConstructor"): return py_load(data, mended, "PyYAML")
      case is(loader, "yaml.constructor.SafeConstructor"): return py_load(data, true)
      }
      return py_unpickle(unknown("a YAML loader", data))
  # py_at_least compares the version of a dependency, and gives nil if the manifests do not tell it.
  - name: py_at_least
    params: [dependency, major, minor]
    do: |
      given := version(dependency)
      if !given { return nil }
      parts := split(concat(given, ".0"), ".")
      return to_int(parts[0])*1000 + to_int(parts[1]) >= major*1000 + minor
