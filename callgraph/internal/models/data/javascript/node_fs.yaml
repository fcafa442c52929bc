language: javascript
library: Node's fs and path, and fs-extra
reference: https://nodejs.org/api/fs.html

# A promise is its value, so one model serves a function's three forms: it calls a callback if it is given one.
aliases:
  fs/promises: fs
  fs.promises: fs
  fs-extra: fs
  graceful-fs: fs
  path.posix: path
  path/posix: path

types:
  - name: [fs.Stats, fs.FileHandle]

values:
  - {name: path.sep, value: '"/"'}
  - {name: path.delimiter, value: '":"'}
  - name: [fs.constants.*, fs.F_OK, fs.R_OK, fs.W_OK, fs.X_OK, fs.Stats.size, fs.Stats.mode, fs.Stats.mtimeMs, fs.Stats.ctimeMs]
    value: js_int()
  - name: [fs.Stats.mtime, fs.Stats.ctime, fs.Stats.atime, fs.Stats.birthtime]
    value: lib("js.Date")()

functions:
  - name: [fs.readFile, fs.readFileSync]
    params: [path, "*rest"]
    do: |
      encoding := at(rest, 0, nil)
      if kind(encoding) != "text" { encoding = cond(kind(encoding) == "object", encoding.encoding, nil) }
      return js_reply(rest, js_encode(file(js_path(path)), encoding), path)
  - name: [fs.readJson, fs.readJsonSync, fs.readJSON, fs.readJSONSync]
    params: [path, "*rest"]
    do: return js_reply(rest, js_parse_json(file(js_path(path))), path)
  - name: [fs.writeFile, fs.writeFileSync, fs.appendFile, fs.appendFileSync, fs.outputFile, fs.outputFileSync]
    params: [path, data, "*rest"]
    do: |
      js_note_flags(path, at(rest, 0, nil))
      write_file(js_path(path), js_read(data))
      return js_reply(rest, nil, path)
  - name: [fs.writeJson, fs.writeJsonSync, fs.writeJSON, fs.outputJson, fs.outputJsonSync]
    params: [path, data, "*rest"]
    do: |
      write_file(js_path(path), js_json(data))
      return js_reply(rest, nil, path)
  - name: fs.createReadStream
    params: [path]
    returns: js_stream(file(js_path(path)))
  - name: fs.createWriteStream
    params: [path, options]
    do: |
      js_note_flags(path, options)
      path = js_path(path)
      return object("stream.Writable", "path", path, "_write", func(chunk) { write_file(path, chunk) })
  - name: [fs.open, fs.openSync]
    params: [path, "*rest"]
    do: js_note_flags(path, js_record("flag", at(rest, 0, nil))); return js_reply(rest, object("fs.FileHandle", "_path", js_path(path)), path)
  - name: [fs.write, fs.writeSync]
    params: [handle, data, "*rest"]
    do: |
      write_file(handle._path, data)
      return js_reply(rest, js_int())
  - name: [fs.close, fs.closeSync, fs.fsync, fs.fsyncSync]
    params: [handle, "*rest"]
    do: js_reply(rest, nil)
  - {name: fs.FileHandle.readFile, returns: file(self._path)}
  - {name: fs.FileHandle.createReadStream, returns: js_stream(file(self._path))}
  - name: [fs.FileHandle.write, fs.FileHandle.writeFile, fs.FileHandle.appendFile]
    params: [data]
    do: write_file(self._path, data)
  - {name: fs.FileHandle.stat, returns: object("fs.Stats")}
  - name: fs.FileHandle.close

  - name: [fs.existsSync, fs.pathExists, fs.pathExistsSync]
    params: [path, "*rest"]
    do: |
      event("file", "test", js_path(path))
      return js_reply(rest, maybe())
  - name: fs.exists
    params: [path, done]
    do: |
      event("file", "test", js_path(path))
      js_later(done, maybe())
      return maybe()
  - name: [fs.stat, fs.statSync, fs.lstat, fs.lstatSync]
    params: [path, "*rest"]
    do: event("file", "test", js_text(path)); return js_reply(rest, object("fs.Stats"), js_path(path))
  - name: [fs.Stats.isFile, fs.Stats.isDirectory, fs.Stats.isSymbolicLink]
    returns: maybe()
  - name: [fs.realpath, fs.realpathSync, fs.realpathSync.native]
    params: [path, "*rest"]
    do: return js_reply(rest, path_abs(js_text(path)), path)
  - name: [fs.readlink, fs.readlinkSync]
    params: [path, "*rest"]
    do: return js_reply(rest, file(js_path(path)), path)
  - name: [fs.readdir, fs.readdirSync]
    params: [path, "*rest"]
    do: |
      name := restrict(file(js_folder(path)), `[^/.][^/]*|\.[^/.][^/]*|\.\.[^/]+`)
      options := at(rest, 0, nil)
      if kind(options) == "object" && options.withFileTypes { name = object("fs.Stats", "name", name) }
      if code := js_code_folder(path); code && kind(name) != "object" { return js_reply(rest, code, path) }
      return js_reply(rest, many(name), path)
  - name: [fs.access, fs.accessSync]
    params: [path, "*rest"]
    do: event("file", "test", js_path(path)); return js_reply(rest, nil, path)
  - name: [fs.unlink, fs.unlinkSync, fs.mkdir, fs.mkdirSync, fs.chmod, fs.chmodSync, fs.chown, fs.chownSync,
      fs.truncate, fs.truncateSync, fs.utimes, fs.utimesSync, fs.ensureDir, fs.ensureDirSync, fs.ensureFile, fs.ensureFileSync,
      fs.mkdirp, fs.mkdirpSync, fs.mkdirs, fs.mkdirsSync, mkdirp, mkdirp.sync, mkdirp.mkdirp]
    params: [path, "*rest"]
    do: js_reply(rest, nil, js_path(path))
  - name: [fs.rm, fs.rmSync, fs.rmdir, fs.rmdirSync, fs.remove, fs.removeSync, fs.emptyDir, fs.emptyDirSync, rimraf, rimraf.sync, rimraf.rimraf]
    params: [path, "*rest"]
    do: js_reply(rest, nil, js_folder(path))
  - name: [fs.rename, fs.renameSync, fs.copyFile, fs.copyFileSync, fs.cp, fs.cpSync, fs.copy, fs.copySync, fs.move, fs.moveSync,
      fs.link, fs.linkSync, fs.symlink, fs.symlinkSync]
    params: [from, to, "*rest"]
    do: |
      write_file(js_path(to), file(js_path(from)))
      js_reply(rest, nil, from)
  - name: [fs.mkdtemp, fs.mkdtempSync]
    params: [prefix, "*rest"]
    do: return js_reply(rest, js_path(concat(prefix, generated(`[A-Za-z0-9]{6}`))))

  - name: path.join
    params: ["*parts"]
    do: return js_keep_slash(path_join(js_path_parts(parts)...), at(parts, len(parts) - 1, ""))
  - {name: path.resolve, params: ["*parts"], returns: 'path_abs(cond(len(parts) == 0, ".", path_resolve(js_path_parts(parts)...)))'}
  - {name: path.normalize, params: [p], returns: "js_keep_slash(path_clean(p), p)"}
  - name: path.basename
    params: [p, suffix]
    returns: cond(suffix == nil, path_base(p), trim_suffix(path_base(p), suffix))
  - {name: path.dirname, params: [p], returns: path_dir(p)}
  - {name: path.extname, params: [p], returns: 'path_ext(p, "python")'}
  - {name: path.isAbsolute, params: [p], returns: path_is_abs(p)}
  - {name: path.relative, params: [from, to], returns: "path_rel(path_abs(from), path_abs(to))"}
  - name: path.parse
    params: [p]
    do: |
      base, ext := path_base(p), path_ext(p, "python")
      return object("", "root", cond(path_is_abs(p), "/", ""), "dir", path_dir(p), "base", base, "ext", ext, "name", trim_suffix(base, ext))
  - name: path.format
    params: [parts]
    returns: concat(cond(parts.dir, concat(parts.dir, "/"), parts.root || ""), parts.base || concat(parts.name || "", parts.ext || ""))

helpers:
  - name: js_note_flags
    params: [path, options]
    do: |
      flags := cond(kind(options) == "object", options.flag || options.flags, nil)
      switch {
      case flags == nil || kind(flags) == "function":
      case !known(flags) || kind(flags) != "text": event("file", "unknown", js_text(path))
      case includes(flags, "x"): event("file", "create", js_text(path))
      }
  - name: js_path
    params: [path]
    do: |
      if kind(path) == "object" && is(path, "fs.FileHandle") { return path._path }
      path = js_text(js_path_parts(list(path))[0])
      sink("path_traversal", "path", path)
      return path
  - name: js_path_parts
    params: [parts]
    do: |
      for _, part := range parts {
        if kind(part) == "data" && !is_kind(part, "text") { throw(js_error("TypeError", "a path must be a string")) }
      }
      return parts
  - name: js_folder
    params: [path]
    do: |
      path = js_text(path)
      sink("path_traversal", "path:folder", path)
      return path
  # Node keeps a final slash, which matters in a folder that paths are compared with.
  # The entries of one of the project's folders of modules, which a program lists in order to load them.
  - name: js_code_folder
    params: [path]
    do: |
      if !known(path) || !has_prefix(path, "/app/") { return nil }
      folder, names, modules := path_clean(path)[5:] + "/", list(), 0
      for _, depth := range list("*", "*/*", "*/*/*") {
        for _, found := range project_files(folder + depth) {
          if !has_prefix(found, folder) { continue }
          if name := split(found[len(folder):], "/")[0]; !contains(names, name) { push(names, name) }
          if has_suffix(found, ".js") || has_suffix(found, ".ts") { modules += 1 }
        }
      }
      return cond(modules * 2 > len(names), names, nil)
  - name: js_keep_slash
    params: [cleaned, last]
    returns: cond(known(last) && has_suffix(last, "/") && !(known(cleaned) && cleaned == "/"), concat(cleaned, "/"), cleaned)
  # js_reply gives a result, and passes it to the callback if args has one. That may instead get an error, which quotes the subject.
  - name: js_reply
    params: [args, result, subject]
    do: |
      if done := js_last_function(args); done != nil {
        js_later(done, oneof(nil, js_error("Error", concat(js_random(`E[A-Z]+: [a-z ]+`), js_text(subject || "")))), result)
      }
      return result
