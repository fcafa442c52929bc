language: python
library: argparse, click, typer, configparser and importlib
reference: https://docs.python.org/3/library/argparse.html

aliases:
  ConfigParser: configparser
  configparser.RawConfigParser: configparser.ConfigParser
  configparser.SafeConfigParser: configparser.ConfigParser
  optparse.OptionParser: argparse.ArgumentParser
  click.Group: click.Command

types:
  - name: [argparse.ArgumentParser, argparse.Namespace, click.Command, click.Context, typer.Typer, configparser.ConfigParser,
      configparser.SectionProxy, importlib.Spec]
  - {name: [argparse.ArgumentTypeError, click.ClickException, click.BadParameter, click.UsageError, click.Abort, configparser.Error],
      extends: [builtins.Exception]}

functions:
  # A parser shares its _defaults with its sub-parsers and groups.
  - name: argparse.ArgumentParser
    do: self._defaults = dict()
  - name: [argparse.ArgumentParser.add_subparsers, argparse.ArgumentParser.add_parser, argparse.ArgumentParser.add_argument_group,
      argparse.ArgumentParser.add_mutually_exclusive_group]
    returns: self
  - name: [argparse.ArgumentParser.add_argument, argparse.ArgumentParser.add_option]
    params: ["*names", type, action]
    do: |
      if kind(type_) == "function" { attempt(func() { type_(operator("arguments")) }, func(e) {}) }
      escape(action)
  - name: argparse.ArgumentParser.set_defaults
    params: ["**defaults"]
    do: |
      for name, value := range defaults { put(self._defaults, name, oneof(value, at(self._defaults, name, value))) }
  - name: argparse.ArgumentParser.parse_args
    params: [args]
    do: return object("argparse.Namespace", "_defaults", self._defaults, "_given", args)
  - name: argparse.ArgumentParser.parse_known_args
    params: [args]
    do: return self.parse_args(args), args || operator("arguments")
  - name: argparse.Namespace
    params: ["**named"]
    do: self._defaults = named
  - name: argparse.Namespace.@member
    params: [name]
    do: |
      given := cond(self._given == nil, operator("arguments", name), member(decode(contents(self._given), "arguments"), name))
      preset := at(self._defaults, name, given)
      return cond(kind(preset) == "function", preset, oneof(given, preset))
  - name: [argparse.ArgumentParser.error, argparse.ArgumentParser.exit, click.Context.exit, click.Context.abort, click.Context.fail]
    do: exit()
  - name: [argparse.ArgumentParser.print_help, argparse.ArgumentParser.print_usage, argparse.FileType, click.Path, click.File, click.Choice,
      click.IntRange, click.Command.add_command, click.Command.@call, click.Command.main, typer.Typer, typer.Typer.@call, typer.Typer.add_typer,
      typer.Option, typer.Argument]

  - name: [click.command, click.group, click.Command.command, click.Command.group]
    params: [name]
    do: |
      declare := func(function) { py_serve_command(function); return object("click.Command", "callback", function) }
      return cond(kind(name) == "function", declare(name), declare)
  - name: [typer.Typer.command, typer.Typer.callback]
    do: return py_serve_command
  - name: typer.run
    params: [function]
    do: py_serve_command(function)
  - name: [click.option, click.argument, click.version_option, click.help_option, click.password_option, click.confirmation_option]
    params: ["*names", callback]
    do: escape(callback)
    returns: py_same
  - name: [click.pass_context, click.pass_obj]
    params: [function]
    do: return function
  - name: [click.echo, click.secho, typer.echo, typer.secho]
    params: [message]
    sinks:
      - {class: log_injection, context: log, value: py_text(message)}
  - name: [click.style, typer.style]
    params: [text]
    returns: text
  - name: [click.prompt, click.confirm, typer.prompt, typer.confirm]
    returns: operator("standard input")

  # A parser keeps what was set under "section\0option", and what it read in _read.
  - name: configparser.ConfigParser
    do: self._options, self._read = dict(), list()
  - name: configparser.ConfigParser.read
    params: [filenames]
    do: |
      for _, name := range cond(kind(filenames) == "list", filenames, list(filenames)) { push(self._read, py_source(name)) }
      return many(py_text(filenames))
  - name: [configparser.ConfigParser.read_file, configparser.ConfigParser.readfp, configparser.ConfigParser.read_string,
      configparser.ConfigParser.read_dict]
    params: [source]
    do: push(self._read, contents(py_read(source)))
  - name: configparser.ConfigParser.set
    params: [section, option, value]
    do: put(self._options, concat(section, "\x00", lower(option)), value)
  - name: configparser.ConfigParser.get
    params: [section, option, fallback]
    do: |
      key := concat(section, "\x00", lower(option))
      if has(self._options, key) { return at(self._options, key, nil) }
      if len(self._read) == 0 { return fallback }
      return oneof(member(decode(element(self._read), "ini"), key), fallback)
  - name: [configparser.ConfigParser.getint, configparser.ConfigParser.getfloat, configparser.ConfigParser.getboolean,
      configparser.SectionProxy.getint, configparser.SectionProxy.getfloat, configparser.SectionProxy.getboolean]
    returns: number(py_some_int(), contents(self))
  - name: [configparser.ConfigParser.sections, configparser.ConfigParser.options, configparser.ConfigParser.items,
      configparser.ConfigParser.@items, configparser.SectionProxy.keys, configparser.SectionProxy.items, configparser.SectionProxy.@items]
    returns: many(decode(bundle(py_some_int(), contents(self)), "ini"))
  - name: [configparser.ConfigParser.has_section, configparser.ConfigParser.has_option, configparser.ConfigParser.@contains,
      configparser.SectionProxy.@contains]
    returns: maybe()
  - name: configparser.ConfigParser.add_section
  - name: configparser.ConfigParser.write
    params: [fp]
    do: fp.write(mangle(contents(self)))
  - name: configparser.ConfigParser.@index
    params: [section]
    returns: object("configparser.SectionProxy", "parser", self, "name", section)
  - name: configparser.ConfigParser.@setindex
    params: [section, options]
    do: |
      for option, value := range py_update(dict(), options) { self.set(section, option, value) }
  - name: [configparser.SectionProxy.@index, configparser.SectionProxy.get]
    params: [option, fallback]
    returns: self.parser.get(self.name, option, fallback)
  - name: configparser.SectionProxy.@setindex
    params: [option, value]
    do: self.parser.set(self.name, option, value)

  - name: importlib.import_module
    params: [name, package]
    returns: py_import(cond(package_ != nil && has_prefix(name, "."), concat(package_, name), name))
  - name: importlib.reload
    params: [module]
    do: return module
  - name: importlib.util.find_spec
    returns: oneof(object("importlib.Spec"), nil)
  - name: importlib.metadata.version
    returns: operator("platform", "version")
  - name: [importlib.util.spec_from_file_location, imp.load_source]
    params: [name, location]
    do: sink("code_injection", "code", file(py_touch(location)))
    returns: unknown("a module loaded from a file", location)
  - name: runpy.run_path
    params: [path_name]
    do: sink("code_injection", "code", file(py_touch(path_name)))
    returns: unknown("a module loaded from a file", path_name)
  - name: importlib.resources.files
    returns: py_path(operator("platform", "package"))

helpers:
  - name: py_serve_command
    params: [function]
    do: |
      serve(func() {
        args := dict()
        for _, param := range describe(get(function, "__wrapped__", function)).params { put(args, param.name, operator("arguments", param.name)) }
        apply(function, list(), args)
      }, "command")
      return function
