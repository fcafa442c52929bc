language: python
library: the built-in exceptions
reference: https://docs.python.org/3/library/exceptions.html

aliases:
  builtins.IOError: builtins.OSError
  builtins.EnvironmentError: builtins.OSError
  builtins.StandardError: builtins.Exception

types:
  - {name: builtins.BaseException, sealed: true}
  - name: [builtins.BaseExceptionGroup, builtins.Exception, builtins.GeneratorExit, builtins.KeyboardInterrupt, builtins.SystemExit]
    extends: [builtins.BaseException]
    sealed: true
  - name: [builtins.ArithmeticError, builtins.AssertionError, builtins.AttributeError, builtins.BufferError, builtins.EOFError,
      builtins.ImportError, builtins.LookupError, builtins.MemoryError, builtins.NameError, builtins.OSError,
      builtins.ReferenceError, builtins.RuntimeError, builtins.StopAsyncIteration, builtins.StopIteration, builtins.SyntaxError,
      builtins.SystemError, builtins.TypeError, builtins.ValueError, builtins.Warning, builtins.ExceptionGroup]
    extends: [builtins.Exception]
    sealed: true
  - name: [builtins.FloatingPointError, builtins.OverflowError, builtins.ZeroDivisionError]
    extends: [builtins.ArithmeticError]
    sealed: true
  - name: [builtins.BytesWarning, builtins.DeprecationWarning, builtins.EncodingWarning, builtins.FutureWarning, builtins.ImportWarning,
      builtins.PendingDeprecationWarning, builtins.ResourceWarning, builtins.RuntimeWarning, builtins.SyntaxWarning,
      builtins.UnicodeWarning, builtins.UserWarning]
    extends: [builtins.Warning]
    sealed: true
  - name: [builtins.BlockingIOError, builtins.ChildProcessError, builtins.ConnectionError, builtins.FileExistsError,
      builtins.FileNotFoundError, builtins.InterruptedError, builtins.IsADirectoryError, builtins.NotADirectoryError,
      builtins.PermissionError, builtins.ProcessLookupError, builtins.TimeoutError]
    extends: [builtins.OSError]
    sealed: true
  - name: [builtins.IndentationError]
    extends: [builtins.SyntaxError]
    sealed: true
  - name: [builtins.IndexError, builtins.KeyError]
    extends: [builtins.LookupError]
    sealed: true
  - name: [builtins.ModuleNotFoundError]
    extends: [builtins.ImportError]
    sealed: true
  - name: [builtins.NotImplementedError, builtins.RecursionError]
    extends: [builtins.RuntimeError]
    sealed: true
  - name: [builtins.UnboundLocalError]
    extends: [builtins.NameError]
    sealed: true
  - name: [builtins.UnicodeError]
    extends: [builtins.ValueError]
    sealed: true
  - name: [builtins.BrokenPipeError, builtins.ConnectionAbortedError, builtins.ConnectionRefusedError, builtins.ConnectionResetError]
    extends: [builtins.ConnectionError]
    sealed: true
  - name: [builtins.TabError]
    extends: [builtins.IndentationError]
    sealed: true
  - name: [builtins.UnicodeDecodeError, builtins.UnicodeEncodeError, builtins.UnicodeTranslateError]
    extends: [builtins.UnicodeError]
    sealed: true

values:
  - name: builtins.BaseException.args
    value: self._args || tuple()
  - name: [builtins.BaseException.message, builtins.BaseException.msg, builtins.BaseException.strerror,
      builtins.BaseException.reason, builtins.BaseException.filename]
    value: py_message(self)
  - name: [builtins.BaseException.errno, builtins.BaseException.code]
    value: to_int(generated(`\d+`))
  - name: [builtins.BaseException.__traceback__, builtins.BaseException.__cause__, builtins.BaseException.__context__]
    value: unknown("the cause of an exception")

functions:
  - name: builtins.BaseException
    params: ["*args"]
    do: self._args = tuple(args...)
  - name: [builtins.BaseException.@text, builtins.BaseException.__str__]
    returns: py_message(self)
  - name: builtins.BaseException.with_traceback
    returns: self
  - name: builtins.BaseException.add_note

  - name: [traceback.format_exc, traceback.format_exception, traceback.format_tb, traceback.format_stack,
      traceback.format_exception_only, traceback.extract_tb, traceback.extract_stack, sys.exc_info, sys.exception]
    returns: unknown("the text of an exception")
  - name: [traceback.print_exc, traceback.print_exception, traceback.print_stack, traceback.print_tb, warnings.*]

helpers:
  - name: py_error
    params: [name, message]
    returns: object(cond(includes(name, "."), name, concat("builtins.", name)), "_args", tuple(message))
  - name: py_message
    params: [error]
    do: |
      args := error._args
      if args == nil { return unknown("the text of an exception") }
      if len(args) == 0 { return "" }
      return cond(len(args) == 1, py_text(args[0]), repr(contents(args)))
