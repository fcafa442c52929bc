# By language, the starts of libraries' names. Code with no model is memory-safe if it is
# `managed` and not `native`. Anything else may hold native code.
go:
  native: [unsafe., C., syscall., reflect.NewAt, reflect.SliceHeader, reflect.StringHeader, reflect.Value.UnsafeAddr, reflect.Value.UnsafePointer,
    plugin., runtime/cgo., golang.org/x/sys/]
  managed: [builtin., archive/, bufio., bytes., compress/, container/, context., crypto/, encoding/, errors., fmt., hash/, html., image., image/, io., io/,
    log., log/, maps., math., math/, mime., mime/, net., net/, os., path., path/, regexp., slices., sort., strconv., strings., sync., sync/, text/, time., unicode., unicode/]
java:
  native: [sun., jdk.internal., java.lang.foreign., jdk.incubator.foreign., com.sun.jna., jnr., java.lang.System.load, java.lang.Runtime.load, java.lang.reflect., java.lang.invoke.]
  managed: [java., javax., jakarta.]
javascript:
  native: [js.Buffer.allocUnsafe, buffer.SlowBuffer, js.process.binding, js.process.dlopen, js.WebAssembly, ffi, ref-napi, koffi, bindings, node-gyp-build]
  managed: [js., buffer., the bytes of a buffer.]
python:
  native: [ctypes., cffi., _ctypes.]
  managed: [builtins., array., struct., io., base64., binascii., collections., json., re.]
