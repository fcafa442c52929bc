language: go
library: io, bufio and compress
reference: https://pkg.go.dev/io

aliases:
  io/ioutil.ReadAll: io.ReadAll
  io/ioutil.NopCloser: io.NopCloser
  io/ioutil.Discard: io.Discard
  io/ioutil.ReadFile: os.ReadFile
  io/ioutil.WriteFile: os.WriteFile
  io/ioutil.ReadDir: os.ReadDir
  io/ioutil.TempFile: os.CreateTemp
  io/ioutil.TempDir: os.MkdirTemp

types:
  # Every library reader holds all that it will give in `data`; every wrapping writer writes to `to`.
  - {name: io.Reader}
  - {name: io.Writer}
  - {name: bufio.Scanner}

values:
  - {name: io.Discard, value: 'object("io.Writer", "to", list())'}
  - {name: io.SeekStart, value: "0"}
  - {name: io.SeekCurrent, value: "1"}
  - {name: io.SeekEnd, value: "2"}

functions:
  - {name: io.ReadAll, params: [r], do: 'return go_result(go_read(r), "")'}
  - name: [io.ReadFull, io.ReadAtLeast]
    params: [r, buffer]
    do: |
      if is(r, "crypto/rand.reader") { return go_reader(random_draw(true, generated(), len(buffer))).Read(buffer) }
      return go_reader(go_read(r)).Read(buffer)
  - name: [io.Copy, io.CopyN, io.CopyBuffer]
    params: [w, r]
    do: return w.Write(go_read(r))
  - {name: io.WriteString, params: [w, s], do: return w.Write(s)}
  - name: [io.NopCloser, io.LimitReader, io.NewSectionReader, bufio.NewReader, bufio.NewReaderSize]
    params: [r]
    do: return go_reader(go_read(r))
  - name: io.TeeReader
    params: [r, w]
    do: |
      w.Write(go_read(r))
      return go_reader(go_read(r))
  - name: io.MultiReader
    params: ["*readers"]
    do: |
      data := ""
      for _, r := range readers { data = concat(data, go_read(r)) }
      return go_reader(data)
  - name: [compress/gzip.NewReader, compress/zlib.NewReader]
    params: [r]
    do: return go_result(go_reader(mangle(go_read(r))), nil)
  - name: io.Reader.Read
    do: |
      local.filled = go_read(self)
      return go_count(), go_may_fail()
  - {name: [io.Reader.ReadString, io.Reader.ReadBytes, io.Reader.Peek], returns: "go_part(go_read(self)), go_may_fail()"}
  - {name: io.Reader.ReadLine, returns: 'element(split(go_read(self), "\n")), maybe(), go_may_fail()'}
  - {name: io.Reader.ReadByte, returns: "char_code(go_read(self), go_count()), go_may_fail()"}
  - {name: io.Reader.ReadRune, returns: "char_code(go_read(self), go_count()), go_count(), go_may_fail()"}
  - {name: io.Reader.WriteTo, params: [w], do: return w.Write(go_read(self))}
  - {name: io.Reader.Seek, returns: "go_count(), go_may_fail()"}
  - {name: [io.Reader.Close, io.Writer.Close, io.Writer.Flush, bufio.Scanner.Err], returns: go_may_fail()}

  - {name: io.MultiWriter, params: ["*writers"], do: 'return object("io.Writer", "to", writers)'}
  - name: [bufio.NewWriter, bufio.NewWriterSize, compress/gzip.NewWriter, compress/zlib.NewWriter, text/tabwriter.NewWriter]
    params: [w]
    do: return object("io.Writer", "to", list(w))
  - name: [io.Writer.Write, io.Writer.WriteString]
    params: [s]
    do: |
      for _, w := range self.to { w.Write(s) }
      return len(s), go_may_fail()
  - {name: io.Writer.@escape, do: escape(self.to)}
  - {name: io.Writer.WriteByte, params: [b], do: self.Write(from_code(b))}
  - {name: io.Writer.WriteRune, params: [r], do: return self.Write(from_code(r))}

  - {name: bufio.NewScanner, params: [r], do: 'return object("bufio.Scanner", "data", go_read(r))'}
  - {name: bufio.Scanner.Buffer}
  - {name: bufio.Scanner.Split, params: [f], do: "self.custom = true; escape(f)"}
  - {name: bufio.Scanner.Scan, returns: maybe()}
  - name: [bufio.Scanner.Text, bufio.Scanner.Bytes]
    returns: cond(self.custom, go_part(self.data), element(split(self.data, "\n")))

helpers:
  - {name: go_reader, params: [data], returns: 'object("io.Reader", "data", data)'}
  - name: go_read
    params: [r]
    do: |
      if r == nil { return "" }
      if is(r, "io.Reader") { return cond(r.data == nil, "", r.data) }
      if kind(r) == "data" { return r }
      escape(r)
      return unknown("a reader that is not modelled", contents(r))
