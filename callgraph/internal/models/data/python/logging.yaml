language: python
library: logging, loguru and structlog
reference: https://docs.python.org/3/library/logging.html

types:
  - name: [logging.Logger, logging.Handler, loguru.Logger, structlog.BoundLogger]
  - {name: logging.LoggerAdapter, extends: [logging.Logger]}
  - name: [logging.StreamHandler, logging.NullHandler, logging.FileHandler, logging.handlers.RotatingFileHandler,
      logging.handlers.TimedRotatingFileHandler, logging.handlers.WatchedFileHandler, logging.handlers.SysLogHandler, logging.Formatter]
    extends: [logging.Handler]

values:
  - {name: logging.NOTSET, value: "0"}
  - {name: logging.DEBUG, value: "10"}
  - {name: logging.INFO, value: "20"}
  - {name: [logging.WARNING, logging.WARN], value: "30"}
  - {name: logging.ERROR, value: "40"}
  - {name: [logging.CRITICAL, logging.FATAL], value: "50"}
  - name: logging.root
    value: object("logging.Logger")
  - name: logging.Logger.handlers
    value: many(object("logging.Handler"))
  - name: logging.Logger.level
    value: py_some_int()
  - name: loguru.logger
    value: object("loguru.Logger")

functions:
  - name: [logging.getLogger, logging.Logger.getChild]
    returns: object("logging.Logger")
  - name: [logging.debug, logging.info, logging.warning, logging.warn, logging.error, logging.exception, logging.critical, logging.fatal,
      logging.Logger.debug, logging.Logger.info, logging.Logger.warning, logging.Logger.warn, logging.Logger.error,
      logging.Logger.exception, logging.Logger.critical, logging.Logger.fatal]
    params: [msg, "*args"]
    do: py_log(msg, args)
  - name: [logging.log, logging.Logger.log]
    params: [level, msg, "*args"]
    do: py_log(msg, args)
  - name: logging.Logger.isEnabledFor
    returns: maybe()
  - name: [logging.FileHandler, logging.handlers.RotatingFileHandler, logging.handlers.TimedRotatingFileHandler,
      logging.handlers.WatchedFileHandler]
    params: [filename]
    do: py_touch(filename)
  - name: [logging.Handler, logging.StreamHandler, logging.NullHandler, logging.handlers.SysLogHandler, logging.Formatter,
      logging.Handler.setLevel, logging.Logger, logging.LoggerAdapter, logging.Logger.setLevel, logging.Logger.addHandler,
      logging.Logger.removeHandler, logging.basicConfig, logging.disable, logging.captureWarnings, logging.config.dictConfig,
      logging.config.fileConfig, structlog.configure]
  # The project's own formatter or filter may rewrite every line.
  - name: [logging.Handler.setFormatter, logging.Handler.addFilter, logging.Logger.addFilter]
    params: [part]
    do: |
      if kind(part) == "function" || kind(class_of(part)) == "class" { state.log_rewritten = true }
      escape(part)

  - name: [loguru.Logger.trace, loguru.Logger.debug, loguru.Logger.info, loguru.Logger.success, loguru.Logger.warning,
      loguru.Logger.error, loguru.Logger.exception, loguru.Logger.critical]
    params: [message, "*args", "**named"]
    do: sink("log_injection", "log", cond(args || named, format("brace", message, args, named), py_text(message)))
  - name: [loguru.Logger.bind, loguru.Logger.opt, loguru.Logger.add, loguru.Logger.remove, structlog.BoundLogger.bind]
    returns: self
  - name: [structlog.get_logger, structlog.getLogger]
    returns: object("structlog.BoundLogger")
  - name: [structlog.BoundLogger.debug, structlog.BoundLogger.info, structlog.BoundLogger.warning, structlog.BoundLogger.error,
      structlog.BoundLogger.exception, structlog.BoundLogger.critical]
    params: ["*args", "**named"]
    do: |
      line := bundle(contents(args), contents(named))
      sink("log_injection", "log", cond(len(args) == 1 && known(args[0]) && !named, args[0], unknown("structlog's renderer", line)))
  - name: syslog.syslog
    params: ["*args"]
    do: sink("log_injection", "log", args[-1])

helpers:
  - name: py_log
    params: [message, args]
    do: |
      line := py_text(message)
      if len(args) == 1 && kind(args[0]) == "map" { line = format("percent", line, args, args[0]) } else if args { line = format("percent", line, args) }
      if state.log_rewritten && !known(line) { line = unknown("the project's log formatter", line) }
      sink("log_injection", "log", line)
