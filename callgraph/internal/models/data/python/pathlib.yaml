language: python
library: pathlib, shutil, tempfile, glob and archives
reference: https://docs.python.org/3/library/pathlib.html

aliases:
  pathlib.PurePath: pathlib.Path
  pathlib.PosixPath: pathlib.Path
  pathlib.PurePosixPath: pathlib.Path
  anyio.Path: pathlib.Path

types:
  # A path is its text, with these methods.
  - {name: pathlib.Path, extends: [os.PathLike]}
  - name: [pathlib.Parents, tempfile.TemporaryDirectory, zipfile.ZipFile, tarfile.TarFile, zipfile.ZipInfo]
  - name: [shutil.Error, zipfile.BadZipFile, tarfile.TarError]
    extends: [builtins.Exception]

values:
  - name: pathlib.Path.name
    value: py_path_name(self)
  - name: pathlib.Path.stem
    value: py_stem(py_path_name(self))
  - name: pathlib.Path.suffix
    value: path_ext(py_text(self), "python")
  - name: pathlib.Path.suffixes
    value: many(concat(".", each(split(py_path_name(self), "."))))
  - name: pathlib.Path.parent
    value: py_path(path_dir(py_text(self), "python"))
  - name: pathlib.Path.parents
    value: object("pathlib.Parents", "_path", py_text(self))
  - name: pathlib.Path.parts
    value: split(py_text(self), "/")
  - name: [pathlib.Path.anchor, pathlib.Path.root]
    value: cond(path_is_abs(py_text(self)), "/", "")
  - name: pathlib.Path.drive
    value: '""'
  - name: [zipfile.ZipInfo.filename, zipfile.ZipInfo.name, zipfile.ZipInfo.path, zipfile.ZipInfo.linkname]
    value: self._name
  - name: [zipfile.ZipInfo.file_size, zipfile.ZipInfo.compress_size, zipfile.ZipInfo.size]
    value: number(self._name)

functions:
  - name: pathlib.Path
    params: ["*parts"]
    returns: py_path(cond(len(parts) == 0, ".", py_join_paths(parts)))
  - name: pathlib.Path.cwd
    returns: py_path(path_abs("."))
  - name: pathlib.Path.home
    returns: py_path(operator("environment", "HOME"))
  - name: [pathlib.Path.@div, pathlib.Path.joinpath]
    params: ["*parts"]
    returns: py_path(py_join_paths(list(self, parts...)))
  - name: [pathlib.Path.as_posix, pathlib.Path.__fspath__, pathlib.Path.__str__]
    returns: py_text(self)
  - name: pathlib.Path.as_uri
    returns: concat("file://", url_encode(py_text(self), "/"))
  - name: pathlib.Path.resolve
    returns: py_path(path_abs(py_text(self)))
  - name: pathlib.Path.absolute
    returns: py_path(path_resolve(path_abs("."), py_text(self)))
  - name: pathlib.Path.expanduser
    returns: py_path(py_expand_user(py_text(self)))
  - name: [pathlib.Path.with_name, pathlib.Path.with_stem]
    params: [name]
    do: |
      if includes(name, "/") { throw(py_error("ValueError", concat("Invalid name ", repr(name)))) }
      return py_path(path_resolve(path_dir(py_text(self), "python"), name))
  - name: pathlib.Path.with_suffix
    params: [suffix]
    do: |
      if includes(suffix, "/") { throw(py_error("ValueError", concat("Invalid suffix ", repr(suffix)))) }
      return py_path(concat(py_stem(py_text(self)), suffix))
  - name: pathlib.Path.is_absolute
    returns: path_is_abs(py_text(self))
  - name: pathlib.Path.is_relative_to
    params: [other]
    returns: path_within(py_text(self), py_fspath(other))
  - name: pathlib.Path.relative_to
    params: [other]
    do: |
      if !path_within(py_text(self), py_fspath(other)) { throw(py_error("ValueError", concat(repr(py_text(self)), " is outside the path"))) }
      return py_path(trim_prefix(trim_prefix(py_text(self), py_fspath(other)), "/"))
  - name: [pathlib.Path.match, pathlib.Path.full_match, pathlib.Path.samefile]
    params: [other]
    returns: check(py_text(self), other)
  - name: pathlib.Parents.@contains
    params: [folder]
    returns: path_within(self._path, py_fspath(folder))
  - name: pathlib.Parents.@index
    params: [levels]
    do: |
      path := self._path
      for i := 0; i <= levels; i++ { path = path_dir(path, "python") }
      return py_path(path)
  - name: pathlib.Parents.@items
    returns: many(py_path(slice(self._path, 0, py_some_int())))

  - name: pathlib.Path.open
    params: [mode="r"]
    do: py_note_mode(self, mode)
    returns: py_open(self)
  - name: [pathlib.Path.read_text, pathlib.Path.read_bytes]
    returns: file(py_touch(self))
  - name: [pathlib.Path.write_text, pathlib.Path.write_bytes]
    params: [data]
    do: write_file(py_touch(self), data)
    returns: length(data)
  - name: [pathlib.Path.exists, pathlib.Path.is_file, pathlib.Path.is_dir, pathlib.Path.is_symlink, pathlib.Path.is_mount]
    do: event("file", "test", py_touch(self))
    returns: maybe()
  - name: [pathlib.Path.stat, pathlib.Path.lstat]
    returns: number(file(py_touch(self)))
  - name: [pathlib.Path.mkdir, pathlib.Path.rmdir, pathlib.Path.unlink, pathlib.Path.chmod]
    do: py_touch(self)
  - name: pathlib.Path.touch
    params: [mode, exist_ok=true]
    do: event("file", cond(exist_ok, "write", "create"), py_touch(self))
  - name: [pathlib.Path.rename, pathlib.Path.replace, pathlib.Path.copy, pathlib.Path.move]
    params: [target]
    do: py_copy_file(self, target)
    returns: py_path(py_fspath(target))
  - name: [pathlib.Path.symlink_to, pathlib.Path.hardlink_to]
    params: [target]
    do: py_copy_file(target, self)
  - name: pathlib.Path.readlink
    returns: py_path(file(py_touch(self)))
  - name: pathlib.Path.iterdir
    returns: many(py_path(path_resolve(py_text(self), py_entry_name(py_touch_folder(self)))))
  - name: [pathlib.Path.glob, pathlib.Path.rglob]
    params: [pattern]
    returns: many(py_path(py_glob(concat(py_text(self), "/", pattern))))

  - name: [glob.glob, glob.iglob]
    params: [pathname]
    returns: many(py_glob(pathname))
  - name: glob.escape
    params: [pathname]
    returns: regex_replace(pathname, `([*?\[])`, "python", `[\1]`)
  - name: [fnmatch.fnmatch, fnmatch.fnmatchcase]
    params: [name, pat]
    do: |
      if !known(pat) || includes(pat, "[") { return check(name, pat) }
      return matches(name, concat("(?s)", replace(replace(regex_quote(pat), `\*`, ".*"), `\?`, ".")), "re2", "full")
  - name: fnmatch.filter
    params: [names]
    returns: many(element(py_drain(names)))
  - name: [mimetypes.guess_type, mimetypes.guess_file_type]
    returns: oneof(generated(`[a-z]+/[a-z0-9.+-]+`), nil), oneof(generated(`[a-z0-9]+`), nil)
  - name: mimetypes.guess_extension
    returns: oneof(generated(`\.[a-z0-9]+`), nil)
  - name: [mimetypes.init, mimetypes.add_type]

  - name: [shutil.copy, shutil.copy2, shutil.copyfile, shutil.move, shutil.copymode, shutil.copystat]
    params: [src, dst]
    do: py_copy_file(src, dst)
    returns: dst
  - name: shutil.copytree
    params: [src, dst]
    do: write_file(py_touch_folder(dst), file(py_touch_folder(src)))
    returns: dst
  - name: shutil.copyfileobj
    params: [fsrc, fdst]
    do: fdst.write(py_read(fsrc))
  - name: [shutil.rmtree, shutil.chown]
    params: [path]
    do: py_touch_folder(path)
  - name: shutil.disk_usage
    params: [path]
    returns: number(file(py_touch(path)))
  - name: shutil.which
    params: [cmd]
    returns: oneof(path_resolve(operator("environment", "PATH"), cmd), nil)
  - name: shutil.make_archive
    params: [base_name, format, 'root_dir="."']
    do: write_file(py_touch(base_name), file(py_touch_folder(root_dir)))
    returns: concat(py_fspath(base_name), ".", format)
  - name: shutil.unpack_archive
    params: [filename, 'extract_dir="."', format, filter]
    do: py_untar(file(py_touch(filename)), extract_dir, filter)

  - name: tempfile.gettempdir
    returns: operator("environment", "TMPDIR")
  - name: [tempfile.mkdtemp, tempfile.mktemp]
    params: [suffix, prefix, dir]
    returns: py_temporary(suffix, prefix, dir)
  - name: tempfile.mkstemp
    params: [suffix, prefix, dir]
    do: |
      path := py_temporary(suffix, prefix, dir)
      return object("io.IOBase", "_path", path), path
  - name: [tempfile.NamedTemporaryFile, tempfile.TemporaryFile, tempfile.SpooledTemporaryFile]
    params: ["*modes", suffix, prefix, dir]
    returns: object("io.IOBase", "_path", py_temporary(suffix, prefix, dir))
  - name: tempfile.TemporaryDirectory
    params: [suffix, prefix, dir]
    do: self.name = py_temporary(suffix, prefix, dir)
  - name: tempfile.TemporaryDirectory.__enter__
    returns: self.name
  - name: tempfile.TemporaryDirectory.cleanup

  - name: zipfile.ZipFile
    params: [file]
    do: self._data = py_source(file)
  - name: [tarfile.open, tarfile.TarFile.open]
    params: [name, mode, fileobj]
    returns: object("tarfile.TarFile", "_data", py_source(fileobj || name))
  - name: [zipfile.ZipFile.namelist, tarfile.TarFile.getnames]
    returns: many(py_archived_name(self._data))
  - name: [zipfile.ZipFile.infolist, tarfile.TarFile.getmembers, tarfile.TarFile.@items]
    returns: many(object("zipfile.ZipInfo", "_name", py_archived_name(self._data)))
  - name: [zipfile.ZipFile.getinfo, tarfile.TarFile.getmember]
    params: [name]
    returns: object("zipfile.ZipInfo", "_name", name)
  - name: [zipfile.ZipInfo.is_dir, zipfile.ZipInfo.isdir, zipfile.ZipInfo.isfile, zipfile.ZipInfo.issym, zipfile.ZipInfo.islnk,
      zipfile.is_zipfile, tarfile.is_tarfile]
    returns: maybe()
  - name: zipfile.ZipFile.read
    returns: decode(self._data, "archive")
  - name: [zipfile.ZipFile.open, tarfile.TarFile.extractfile]
    returns: py_stream(decode(self._data, "archive"))
  # zipfile drops the ".." and the root from a member's name; tarfile does not, without a filter.
  - name: zipfile.ZipFile.extractall
    params: ['path="."']
    do: write_file(py_touch_folder(path), self._data)
  - name: zipfile.ZipFile.extract
    params: [member, 'path="."']
    do: write_file(py_touch_folder(path), self._data)
  - name: tarfile.TarFile.extractall
    params: ['path="."', members, filter]
    do: py_untar(cond(members == nil, self._data, unknown("a choice of members", self._data)), path, filter)
  - name: tarfile.TarFile.extract
    params: [member, 'path="."', filter]
    do: py_untar(self._data, path, filter)
  - name: [zipfile.ZipFile.write, tarfile.TarFile.add]
    params: [filename]
    do: py_touch(filename)
  - name: [zipfile.ZipFile.writestr, zipfile.ZipFile.close, tarfile.TarFile.addfile, tarfile.TarFile.close]

helpers:
  - name: py_path
    params: [path]
    returns: typed(path, "pathlib.Path")
  - name: py_path_name
    params: [path]
    returns: path_base(trim_right(py_text(path), "/"), "python")
  - name: py_glob
    params: [pattern]
    do: |
      pattern = py_touch(pattern)
      return path_resolve(path_dir(pattern, "python"), py_entry_name(path_dir(pattern, "python")))
  - name: py_temporary
    params: [suffix, prefix, dir]
    do: |
      folder := cond(dir == nil, operator("environment", "TMPDIR"), py_fspath(dir))
      return py_touch(path_resolve(folder, concat(prefix || "tmp", generated(`[a-z0-9_]{8}`), suffix || "")))
  # py_source gives the data of a file that is given as a path or as an open file.
  - name: py_source
    params: [source]
    do: return cond(kind(source) == "object", source.read(), file(py_touch(source)))
  - name: py_archived_name
    params: [archive]
    returns: member(decode(archive, "archive"), "name")
  - name: py_untar
    params: [archive, folder, filter]
    do: |
      write_file(py_touch_folder(folder), archive)
      if filter == nil || filter == "fully_trusted" { py_touch(path_resolve(py_fspath(folder), py_archived_name(archive))) }
