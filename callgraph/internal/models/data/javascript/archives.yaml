language: javascript
library: adm-zip, unzipper, yauzl and tar-stream
reference: https://github.com/cthackers/adm-zip/wiki/ADM-ZIP

types:
  # An entry's name is whatever the archive's author wrote, except where a library checks it.
  - name: [adm-zip, archive.Parser, yauzl.ZipFile]
  - {name: archive.Entry, extends: [stream.Readable]}

functions:
  - name: adm-zip
    params: [source]
    do: self._data = cond(source == nil, "", oneof(source, file(source)))
  - {name: adm-zip.getEntries, returns: "many(js_archive_entry(self._data, js_archived_name(self._data)))"}
  - {name: adm-zip.getEntry, params: [name], returns: "oneof(js_archive_entry(self._data, name), nil)"}
  - {name: [adm-zip.readFile, adm-zip.readAsText, archive.Entry.getData, archive.Entry.buffer], returns: mangle(self._data)}
  # It confines entries to the folder since 0.5.2.
  - name: adm-zip.extractAllTo
    params: [folder]
    do: |
      write_file(js_path(folder), self._data)
      if js_older_than("adm-zip", "0.5.2") { js_path(path_join(folder, js_archived_name(self._data))) }
  - {name: [archive.Entry.autodrain, archive.Entry.stream], returns: self}

  - {name: [unzipper.Parse, unzip.Parse], returns: 'object("archive.Parser", "_listeners", list())'}
  - {name: tar-stream.extract, returns: 'object("archive.Parser", "_listeners", list(), "_headers", true)'}
  - name: [archive.Parser.on, archive.Parser.once]
    params: [event, listener]
    do: |
      if event != "entry" { js_later(listener) } else {
        push(self._listeners, listener)
        if self._data != nil { js_announce_entry(self, listener) }
      }
      return self
  - name: [archive.Parser.write, archive.Parser.end]
    params: [data]
    do: |
      if data == nil { return self }
      self._data = data
      for _, listener := range self._listeners { js_announce_entry(self, listener) }
      return self
  - {name: archive.Parser.@items, returns: "many(js_archive_entry(self._data, js_archived_name(self._data)))"}
  - {name: archive.Parser.promise}
  - name: unzipper.Open.buffer
    params: [data]
    returns: js_record("files", many(js_archive_entry(data, js_archived_name(data))))
  - {name: unzipper.Open.file, params: [path], returns: lib("unzipper.Open.buffer")(file(js_path(path)))}

  - name: yauzl.open
    params: [path, "*args"]
    do: lib("yauzl.fromBuffer")(file(js_path(path)), args...)
  - name: yauzl.fromBuffer
    params: [data, "*args"]
    do: js_db_reply(args, object("yauzl.ZipFile", "_data", data, "_raw", kind(args[0]) == "object" && args[0].decodeStrings == false))
  # Unless names are left undecoded, it refuses those that are absolute or hold "..".
  - name: [yauzl.ZipFile.on, yauzl.ZipFile.once]
    params: [event, listener]
    do: |
      name := js_archived_name(self._data)
      if event != "entry" { js_later(listener) } else if self._raw || !matches(name, `^/|(^|/)\.\.(/|$)`, "re2", "search") {
        js_later(listener, js_archive_entry(self._data, name))
      }
      return self
  - {name: yauzl.ZipFile.openReadStream, params: [entry, "*args"], do: "js_db_reply(args, entry)"}
  - name: [yauzl.ZipFile.readEntry, yauzl.ZipFile.close]

helpers:
  - name: js_archived_name
    params: [archive]
    returns: text(member(decode(archive, "archive"), "name"))
  - name: js_archive_entry
    params: [archive, name]
    do: |
      entry := object("archive.Entry", "_data", mangle(archive), "isDirectory", maybe(), "type", oneof("File", "Directory"))
      entry.path, entry.entryName, entry.fileName, entry.name = name, name, name, path_base(name)
      entry.header = js_record("name", name, "type", oneof("file", "directory", "symlink"), "size", number(archive))
      return entry
  - name: js_announce_entry
    params: [parser, listener]
    do: |
      entry := js_archive_entry(parser._data, js_archived_name(parser._data))
      if parser._headers { js_later(listener, entry.header, entry, func() {}) } else { js_later(listener, entry) }
