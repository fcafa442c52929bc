language: go
library: fmt and loggers
reference: https://pkg.go.dev/fmt

aliases:
  golang.org/x/exp/slog: log/slog

types:
  - {name: log.Logger}
  - {name: log/slog.Logger}

values:
  - {name: [log.LstdFlags, log.Ldate, log.Ltime, log.Lmicroseconds, log.Lshortfile, log.Llongfile, log.LUTC, log.Lmsgprefix,
      log/slog.LevelDebug, log/slog.LevelInfo, log/slog.LevelWarn, log/slog.LevelError], value: go_count()}

functions:
  - {name: fmt.Sprintf, params: [template, "*args"], do: 'return format("go", template, args)'}
  - {name: fmt.Sprint, params: ["*args"], do: 'return go_print(args, "")'}
  - {name: fmt.Sprintln, params: ["*args"], do: 'return concat(go_print(args, " "), "\n")'}
  - {name: fmt.Appendf, params: [b, template, "*args"], do: 'return concat(b || "", format("go", template, args))'}
  - {name: fmt.Fprintf, params: [w, template, "*args"], do: 'return w.Write(format("go", template, args))'}
  - {name: fmt.Fprint, params: [w, "*args"], do: 'return w.Write(go_print(args, ""))'}
  - {name: fmt.Fprintln, params: [w, "*args"], do: 'return w.Write(concat(go_print(args, " "), "\n"))'}
  - name: fmt.Printf
    params: [template, "*args"]
    do: return lib("os.Stdout").Write(format("go", template, args))
  - name: [fmt.Print, fmt.Println]
    params: ["*args"]
    do: return lib("os.Stdout").Write(go_print(args, " "))
  - {name: fmt.Sscanf, params: [s, template, "*targets"], do: "return go_scan(s, targets)"}
  - {name: [fmt.Sscan, fmt.Sscanln], params: [s, "*targets"], do: "return go_scan(s, targets)"}
  - {name: [fmt.Scan, fmt.Scanln], params: ["*targets"], do: 'return go_scan(operator("stdin"), targets)'}
  - {name: fmt.Scanf, params: [template, "*targets"], do: 'return go_scan(operator("stdin"), targets)'}

  - {name: [log.New, log.Default], do: 'return object("log.Logger")'}
  - {name: [log.SetFlags, log.SetPrefix, log.SetOutput, log.Logger.SetFlags, log.Logger.SetPrefix, log.Logger.SetOutput]}
  - {name: [log.Print, log.Println, log.Logger.Print, log.Logger.Println], params: ["*args"], do: 'go_log(go_print(args, " "))'}
  - {name: [log.Printf, log.Logger.Printf], params: [template, "*args"], do: 'go_log(format("go", template, args))'}
  - name: [log.Fatal, log.Fatalln, log.Logger.Fatal, log.Logger.Fatalln]
    params: ["*args"]
    do: go_log(go_print(args, " ")); exit()
  - name: [log.Fatalf, log.Logger.Fatalf]
    params: [template, "*args"]
    do: go_log(format("go", template, args)); exit()
  - name: [log.Panic, log.Panicln, log.Logger.Panic, log.Logger.Panicln]
    params: ["*args"]
    do: throw(go_log(go_print(args, " ")))
  - name: [log.Panicf, log.Logger.Panicf]
    params: [template, "*args"]
    do: throw(go_log(format("go", template, args)))

  # The text and JSON handlers quote everything. The default one leaves the message as it is.
  - name: [log/slog.NewTextHandler, log/slog.NewJSONHandler]
    returns: object("log/slog.Logger", "quotes", true)
  - name: log/slog.New
    params: [handler]
    do: |
      if is(handler, "log/slog.Logger") { return handler }
      escape(handler)
      return object("log/slog.Logger")
  - {name: log/slog.SetDefault, params: [logger], do: state.slog = logger}
  - {name: [log/slog.Default, log/slog.With], do: 'return state.slog || object("log/slog.Logger")'}
  - {name: [log/slog.Logger.With, log/slog.Logger.WithGroup, log/slog.Logger.Handler], do: return self}
  - {name: [log/slog.Debug, log/slog.Info, log/slog.Warn, log/slog.Error], params: [message], do: "go_slog(state.slog, message)"}
  - name: [log/slog.DebugContext, log/slog.InfoContext, log/slog.WarnContext, log/slog.ErrorContext]
    params: [ctx, message]
    do: go_slog(state.slog, message)
  - name: [log/slog.Logger.Debug, log/slog.Logger.Info, log/slog.Logger.Warn, log/slog.Logger.Error]
    params: [message]
    do: go_slog(self, message)
  - name: [log/slog.Logger.DebugContext, log/slog.Logger.InfoContext, log/slog.Logger.WarnContext, log/slog.Logger.ErrorContext]
    params: [ctx, message]
    do: go_slog(self, message)
  - name: [log/slog.String, log/slog.Int, log/slog.Int64, log/slog.Uint64, log/slog.Float64, log/slog.Bool, log/slog.Any,
      log/slog.Time, log/slog.Duration, log/slog.Group]
    params: [key, value]
    do: return object("log/slog.Attr", "Key", key, "Value", value)

helpers:
  - name: go_print
    params: [args, sep]
    do: |
      parts := list()
      for _, arg := range args { push(parts, text(arg)) }
      return join(parts, sep)
  - name: go_scan
    params: [s, targets]
    do: |
      for _, target := range targets { fill(target, go_part(s)) }
      return go_count(), go_may_fail()
  - name: go_log
    params: [line]
    sinks: [{class: log_injection, context: log, value: line}]
    returns: line
  - name: go_slog
    params: [logger, message]
    do: go_log(cond(logger && logger.quotes, quote(message, "go"), message))
