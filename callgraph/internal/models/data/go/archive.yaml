language: go
library: archive/zip and archive/tar
reference: https://pkg.go.dev/archive/zip

types:
  # An entry's name is whatever the archive's author wrote: neither package checks it by default.
  - name: [archive/zip.Reader, archive.Entry, archive.Info]
  - {name: archive/tar.Reader, extends: [io.Reader]}

values:
  - {name: archive/zip.Reader.File, value: 'many(object("archive.Entry", "archive", self.archive))'}
  - {name: [archive/zip.Reader.Reader, archive.Entry.FileHeader], value: self}
  - {name: archive.Entry.Name, value: 'text(member(decode(self.archive, "archive"), "name"))'}
  - {name: archive.Entry.Linkname, value: 'text(member(decode(self.archive, "archive"), "link"))'}
  - name: [archive.Entry.Size, archive.Entry.UncompressedSize64, archive.Entry.CompressedSize64, archive.Entry.Typeflag]
    value: number(self.archive)

functions:
  - name: archive/zip.OpenReader
    params: [name]
    sinks:
      - {class: path_traversal, context: path, value: name}
    returns: go_result(object("archive/zip.Reader", "archive", file(name)), nil)
  - name: archive/zip.NewReader
    params: [r]
    do: return go_result(object("archive/zip.Reader", "archive", go_read(r)), nil)
  - {name: archive/zip.Reader.Close, returns: go_may_fail()}
  - {name: archive.Entry.Open, returns: "go_result(go_reader(mangle(self.archive)), nil)"}
  - {name: archive.Entry.FileInfo, returns: 'object("archive.Info", "name", self.Name)'}
  - {name: archive.Entry.Mode, returns: go_count()}
  - {name: archive.Info.Name, returns: path_base(self.name)}
  - {name: archive.Info.IsDir, returns: maybe()}
  - {name: [archive.Info.Mode, archive.Info.Size], returns: go_count()}

  - name: archive/tar.NewReader
    params: [r]
    do: return object("archive/tar.Reader", "data", mangle(go_read(r)))
  - name: archive/tar.Reader.Next
    returns: go_result(object("archive.Entry", "archive", self.data), nil)
