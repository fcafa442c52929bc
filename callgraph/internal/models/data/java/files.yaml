language: java
library: File, Path, Files and archives. A File or Path is its text, with these methods
reference: https://docs.oracle.com/en/java/javase/21/docs/api/java.base/java/nio/file/package-summary.html

aliases:
  java.util.jar.JarFile: java.util.zip.ZipFile
  java.util.jar.JarEntry: java.util.zip.ZipEntry
  java.util.jar.JarInputStream: java.util.zip.ZipInputStream

types:
  - {name: [java.io.File, java.nio.file.Path, java.nio.file.FileSystem, java.util.zip.ZipFile, java.util.zip.ZipEntry]}
  - {name: java.util.zip.ZipInputStream, extends: [java.io.InputStream]}
  - {name: java.util.zip.ZipOutputStream, extends: [java.io.OutputStream]}

values:
  - {name: [java.io.File.separator, java.io.File.separatorChar], value: '"/"'}
  - {name: [java.io.File.pathSeparator, java.io.File.pathSeparatorChar], value: '":"'}
  - {name: java.nio.file.StandardOpenOption.CREATE_NEW, value: 'object("java.nio.file.OpenOption", "exclusive", true)'}
  - {name: [java.nio.file.StandardOpenOption.*, java.nio.file.StandardCopyOption.*, java.nio.file.LinkOption.*], value: 'object("java.nio.file.OpenOption")'}

functions:
  # Unlike Path.resolve, an absolute child stays under its parent.
  - name: java.io.File
    params: [parent, child]
    do: |
      if is(parent, "java.net.URI") { return java_file(parent.getPath()) }
      if child == nil || parent == nil { return java_file(child || parent) }
      return java_file(java_under(parent, child))
  - name: [java.nio.file.Paths.get, java.nio.file.Path.of, java.nio.file.FileSystem.getPath]
    params: [first, "*more"]
    do: |
      path := cond(is(first, "java.net.URI"), first.getPath(), java_text(first))
      for _, part := range java_varargs(more) { path = cond(path == "", part, java_under(path, part)) }
      return java_path(path)
  - {name: java.nio.file.FileSystems.getDefault, returns: 'object("java.nio.file.FileSystem")'}
  - {name: [java.io.File.getPath, java.io.File.toString, java.nio.file.Path.toString], returns: 'typed(self, "")'}
  - {name: java.io.File.toPath, returns: java_path(self)}
  - {name: java.nio.file.Path.toFile, returns: java_file(self)}
  - {name: [java.io.File.toURI, java.nio.file.Path.toUri], returns: 'java_uri(concat("file:", url_encode(java_absolute(self), "/")))'}
  - {name: java.io.File.getName, returns: java_file_name(self)}
  - {name: java.nio.file.Path.getFileName, returns: java_path(java_file_name(self))}
  - {name: java.io.File.getParent, returns: 'path_dir(java_text(self), "python")'}
  - {name: java.io.File.getParentFile, returns: 'java_file(path_dir(java_text(self), "python"))'}
  - {name: java.nio.file.Path.getParent, returns: 'java_path(path_dir(java_text(self), "python"))'}
  - {name: java.io.File.getAbsolutePath, returns: java_absolute(self)}
  - {name: java.io.File.getAbsoluteFile, returns: java_file(java_absolute(self))}
  - {name: java.nio.file.Path.toAbsolutePath, returns: java_path(java_absolute(self))}
  - {name: java.io.File.getCanonicalPath, returns: path_abs(java_text(self))}
  - {name: java.io.File.getCanonicalFile, returns: java_file(path_abs(java_text(self)))}
  - {name: java.nio.file.Path.toRealPath, returns: java_path(path_abs(java_text(self)))}
  - {name: java.nio.file.Path.normalize, returns: java_path(path_clean(java_text(self)))}
  - {name: [java.io.File.isAbsolute, java.nio.file.Path.isAbsolute], returns: path_is_abs(java_text(self))}
  - {name: java.nio.file.Path.resolve, params: [other], returns: 'java_path(path_resolve(java_text(self), java_text(other)))'}
  - {name: java.nio.file.Path.resolveSibling, params: [other], returns: self.getParent().resolve(other)}
  - {name: java.nio.file.Path.relativize, params: [other], returns: 'java_path(path_rel(java_text(self), java_text(other)))'}
  # It compares whole names and resolves nothing, so base/../x starts with base.
  - name: java.nio.file.Path.startsWith
    params: [other]
    do: |
      path, base := java_text(self), java_text(other)
      return path == base || has_prefix(path, concat(trim_suffix(base, "/"), "/"))
  - {name: java.nio.file.Path.endsWith, params: [other], returns: 'java_text(self) == java_text(other) || has_suffix(java_text(self), concat("/", java_text(other)))'}
  - {name: [java.io.File.equals, java.nio.file.Path.equals], params: [other], returns: java_text(self) == java_text(other)}
  - {name: java.nio.file.Path.getNameCount, returns: 'count(trim(java_text(self), "/"), "/") + 1'}
  - {name: java.nio.file.Path.getName, params: [i], returns: 'java_path(split(trim(java_text(self), "/"), "/")[i])'}
  - {name: java.nio.file.Path.@items, do: 'return java_map(split(trim(java_text(self), "/"), "/"), java_path)'}

  - name: [java.io.File.exists, java.io.File.isFile, java.io.File.isDirectory, java.io.File.isHidden, java.io.File.canRead, java.io.File.canWrite, java.io.File.canExecute]
    do: event("file", "test", java_touch(self))
    returns: maybe()
  - {name: java.io.File.createNewFile, do: 'event("file", "try", java_touch(self))', returns: maybe()}
  - name: [java.io.File.delete, java.io.File.deleteOnExit, java.io.File.mkdir, java.io.File.mkdirs, java.io.File.setReadable,
      java.io.File.setWritable, java.io.File.setExecutable, java.io.File.setLastModified]
    do: java_touch(self)
    returns: maybe()
  - {name: [java.io.File.length, java.io.File.lastModified], returns: java_count(file(java_touch(self)))}
  - {name: java.io.File.renameTo, params: [target], do: 'write_file(java_touch(target), file(java_touch(self)))', returns: maybe()}
  - {name: java.io.File.list, params: [filter], do: 'escape(filter); return many(java_entry_name(self))'}
  - {name: java.io.File.listFiles, params: [filter], do: 'escape(filter); return many(java_file(java_under(self, java_entry_name(self))))'}
  - name: java.io.File.createTempFile
    params: [prefix, suffix, folder]
    returns: java_file(java_temporary(folder, java_file_name(prefix), restrict(suffix || ".tmp", `[^/]*`)))

  - name: [java.nio.file.Files.exists, java.nio.file.Files.notExists, java.nio.file.Files.isRegularFile, java.nio.file.Files.isDirectory, java.nio.file.Files.isReadable,
      java.nio.file.Files.isWritable, java.nio.file.Files.isSymbolicLink, java.nio.file.Files.isHidden]
    params: [path]
    do: event("file", "test", java_touch(path))
    returns: maybe()
  - name: [java.nio.file.Files.delete, java.nio.file.Files.deleteIfExists]
    params: [path]
    do: java_touch(path)
    returns: maybe()
  - {name: [java.nio.file.Files.createFile, java.nio.file.Files.createDirectory], params: [path], do: 'event("file", "create", java_touch(path))', returns: java_path(java_touch(path))}
  - name: [java.nio.file.Files.createDirectories, java.nio.file.Files.setPosixFilePermissions]
    params: [path]
    returns: java_path(java_touch(path))
  - {name: [java.nio.file.Files.size, java.nio.file.Files.getLastModifiedTime], params: [path], returns: java_count(file(java_touch(path)))}
  - {name: java.nio.file.Files.probeContentType, returns: 'oneof(generated(`[a-z]+/[a-z0-9.+-]+`), nil)'}
  - {name: [java.nio.file.Files.readString, java.nio.file.Files.readAllBytes], params: [path], returns: file(java_touch(path))}
  - {name: [java.nio.file.Files.readAllLines, java.nio.file.Files.lines], params: [path], returns: java_lines(file(java_touch(path)))}
  - {name: [java.nio.file.Files.newInputStream, java.nio.file.Files.newBufferedReader, java.nio.file.Files.newByteChannel, java.nio.channels.FileChannel.open], params: [path], returns: java_stream(file(java_touch(path)))}
  - {name: [java.nio.file.Files.newOutputStream, java.nio.file.Files.newBufferedWriter], params: [path, "*options"], do: 'java_note_options(path, options); return java_output(java_file_writer(path))'}
  - {name: [java.nio.file.Files.write, java.nio.file.Files.writeString], params: [path, data, "*options"], do: 'java_note_options(path, options); write_file(java_touch(path), java_bytes(data))', returns: path}
  - name: [java.nio.file.Files.copy, java.nio.file.Files.move]
    params: [source, target, "*options"]
    do: |
      if len(options) == 0 && kind(target) != "object" { event("file", "unknown", java_touch(target)) }
      data := cond(java_is_file(source), file(java_touch(source)), java_read(source))
      if kind(target) == "object" { target.write(data) } else { write_file(java_touch(target), data) }
      return target
  - {name: [java.nio.file.Files.createSymbolicLink, java.nio.file.Files.createLink], params: [link, target], do: 'write_file(java_touch(link), file(java_touch(target)))', returns: link}
  - name: [java.nio.file.Files.list, java.nio.file.Files.walk, java.nio.file.Files.newDirectoryStream]
    params: [folder]
    returns: many(java_path(java_under(folder, java_entry_name(folder))))
  - name: [java.nio.file.Files.createTempFile, java.nio.file.Files.createTempDirectory]
    params: ["*args"]
    do: |
      folder := cond(java_is_file(args[0]), remove(args, 0), nil)
      return java_path(java_temporary(folder, restrict(args[0] || "", `[^/]*`), restrict(at(args, 1, nil) || "", `[^/]*`)))

  # An entry's name is whatever the archive's maker wrote.
  - {name: java.util.zip.ZipFile, params: [path], do: self.data = file(java_touch(path))}
  - {name: java.util.zip.ZipInputStream, params: [source], do: self.data = mangle(java_read(source))}
  - {name: [java.util.zip.ZipInputStream.getNextEntry, java.util.zip.ZipInputStream.getNextJarEntry], returns: 'oneof(java_zip_entry(self), nil)'}
  - {name: java.util.zip.ZipFile.entries, returns: java_iterator(many(java_zip_entry(self)))}
  - {name: java.util.zip.ZipFile.stream, returns: many(java_zip_entry(self))}
  - {name: java.util.zip.ZipFile.getInputStream, returns: java_stream(mangle(self.data))}
  - {name: [java.util.zip.ZipEntry, java.util.zip.ZipFile.getEntry], params: [name], returns: 'object("java.util.zip.ZipEntry", "name", name)'}
  - {name: [java.util.zip.ZipEntry.getName, java.util.zip.ZipEntry.toString], returns: self.name}
  - {name: java.util.zip.ZipEntry.isDirectory, returns: 'has_suffix(self.name, "/")'}
  - {name: [java.util.zip.ZipEntry.getSize, java.util.zip.ZipEntry.getCompressedSize], returns: java_count(self.name)}
  - name: [java.util.zip.ZipFile.close, java.util.zip.ZipInputStream.closeEntry, java.util.zip.ZipOutputStream.putNextEntry, java.util.zip.ZipOutputStream.closeEntry,
      java.util.zip.ZipOutputStream.finish]

helpers:
  - name: java_note_options
    params: [path, options]
    do: |
      for _, option := range options {
        if kind(option) == "object" && option.exclusive { event("file", "create", java_touch(path)) }
      }
  - {name: java_file, params: [path], returns: 'typed(java_text(path), "java.io.File")'}
  - {name: java_path, params: [path], returns: 'typed(java_text(path), "java.nio.file.Path")'}
  - {name: java_is_file, params: [x], returns: 'is(x, "java.io.File") || is(x, "java.nio.file.Path")'}
  - {name: java_under, params: [folder, name], returns: 'concat(trim_suffix(java_text(folder), "/"), "/", java_text(name))'}
  - {name: java_absolute, params: [path], returns: 'path_resolve(path_abs("."), java_text(path))'}
  - {name: java_file_name, params: [path], returns: path_base(java_text(path))}
  - {name: java_touch, params: [path], do: 'sink("path_traversal", "path", java_text(path))', returns: java_text(path)}
  - name: java_entry_name
    params: [folder]
    do: sink("path_traversal", "path:folder", java_text(folder))
    returns: restrict(file(java_text(folder)), `[^/.][^/]*|\.[^/.][^/]*|\.\.[^/]+`)
  - name: java_temporary
    params: [folder, prefix, suffix]
    returns: java_touch(java_under(folder || operator("property", "java.io.tmpdir"), concat(prefix, generated(`\d+`), suffix)))
  - {name: java_zip_entry, params: [archive], returns: 'object("java.util.zip.ZipEntry", "name", member(decode(archive.data), "name"))'}
