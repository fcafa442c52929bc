language: python
library: subprocess, shlex and the other ways to start a program
reference: https://docs.python.org/3/library/subprocess.html

types:
  - name: subprocess.Popen
  - {name: subprocess.SubprocessError, extends: [builtins.Exception]}
  - {name: [subprocess.CalledProcessError, subprocess.TimeoutExpired], extends: [subprocess.SubprocessError]}
  - name: subprocess.CompletedProcess

values:
  - name: [subprocess.PIPE, asyncio.subprocess.PIPE]
    value: "-1"
  - name: [subprocess.STDOUT, asyncio.subprocess.STDOUT]
    value: "-2"
  - name: [subprocess.DEVNULL, asyncio.subprocess.DEVNULL]
    value: "-3"
  - name: [subprocess.Popen.stdout, subprocess.Popen.stderr]
    value: py_stream(self._output)
  - name: subprocess.Popen.stdin
    value: object("io.IOBase", "data", self._output, "_program", self.args)
  - name: [subprocess.CompletedProcess.stdout, subprocess.CompletedProcess.stderr]
    value: self._output
  - name: [subprocess.SubprocessError.output, subprocess.SubprocessError.stdout, subprocess.SubprocessError.stderr]
    value: unknown("the output of a program")
  - name: [subprocess.Popen.returncode, subprocess.Popen.pid, subprocess.CompletedProcess.returncode, subprocess.SubprocessError.returncode]
    value: py_some_int()

functions:
  - name: subprocess.run
    params: [args, "**options"]
    returns: object("subprocess.CompletedProcess", "args", args, "_output", py_start(args, options))
  - name: subprocess.Popen
    params: [args, "*more", "**options"]
    do: |
      if len(more) > 1 { options["executable"] = more[1] }
      if len(more) > 7 { options["shell"] = more[7] }
      self.args, self._output = args, py_start(args, options)
  - name: [subprocess.call, subprocess.check_call]
    params: [args, "**options"]
    do: py_start(args, options)
    returns: py_some_int()
  - name: subprocess.check_output
    params: [args, "**options"]
    returns: py_start(args, options)
  - name: [subprocess.getoutput, commands.getoutput]
    params: [cmd]
    returns: py_shell(cmd)
  - name: [subprocess.getstatusoutput, commands.getstatusoutput]
    params: [cmd]
    returns: py_some_int(), py_shell(cmd)
  - name: subprocess.Popen.communicate
    params: [input]
    do: py_feed(self.args, input)
    returns: self._output, self._output
  - name: [subprocess.Popen.wait, subprocess.Popen.poll]
    returns: oneof(py_some_int(), nil)
  - name: [subprocess.Popen.kill, subprocess.Popen.terminate, subprocess.Popen.send_signal, subprocess.CompletedProcess.check_returncode]
  - name: subprocess.list2cmdline
    params: [seq]
    returns: join(py_drain(seq), " ")

  - name: os.system
    params: [command]
    do: py_shell(command)
    returns: py_some_int()
  - name: [os.popen, platform.popen]
    params: [cmd]
    returns: py_stream(py_shell(cmd))
  - name: [os.popen2, os.popen3, os.popen4, popen2.popen2, popen2.popen3, popen2.popen4]
    params: [cmd]
    returns: many(py_stream(py_shell(cmd)))
  - name: [os.execv, os.execve, os.execvp, os.execvpe, os.posix_spawn, os.posix_spawnp]
    params: [path, args]
    do: py_execute(list(path, py_drain(args)[1:]...))
  - name: [os.execl, os.execle, os.execlp, os.execlpe]
    params: [path, name, "*args"]
    do: py_execute(list(path, args...))
  - name: [os.spawnv, os.spawnve, os.spawnvp, os.spawnvpe]
    params: [mode, path, args]
    do: py_execute(list(path, py_drain(args)[1:]...))
    returns: py_some_int()
  - name: [os.spawnl, os.spawnle, os.spawnlp, os.spawnlpe]
    params: [mode, path, name, "*args"]
    do: py_execute(list(path, args...))
    returns: py_some_int()
  - name: [os.startfile, pty.spawn]
    params: [argv]
    do: py_start(argv, dict())
  - name: [asyncio.create_subprocess_shell, asyncio.subprocess.create_subprocess_shell]
    params: [cmd]
    returns: object("subprocess.Popen", "_output", py_shell(cmd))
  - name: [asyncio.create_subprocess_exec, asyncio.subprocess.create_subprocess_exec]
    params: ["*args"]
    returns: object("subprocess.Popen", "args", args, "_output", py_execute(args))

  - name: [shlex.quote, pipes.quote]
    params: [s]
    returns: shell_quote(s)
  - name: shlex.split
    params: [s]
    returns: shell_split(s)
  - name: shlex.join
    params: [split_command]
    do: |
      words := list()
      for _, word := range py_drain(split_command) { push(words, shell_quote(word)) }
      return join(words, " ")

helpers:
  # py_start runs a program as Popen does, and gives its output.
  - name: py_start
    params: [args, options]
    do: |
      if folder := at(options, "cwd", nil); folder != nil { py_touch(folder) }
      py_feed(args, at(options, "input", nil))
      program, listed := at(options, "executable", nil), kind(args) == "list" || kind(args) == "tuple"
      if program != nil { py_execute(list(program)) }
      // With a shell, the rest of a list are the shell's own arguments.
      if at(options, "shell", false) { return py_shell(cond(listed, args[0], args)) }
      return py_execute(cond(kind(args) == "text", list(args), args))
  - name: py_shell
    params: [command]
    sinks:
      - {class: command_injection, context: shell, value: command}
    returns: unknown("the output of a program", command)
  - name: py_execute
    params: [argv]
    sinks:
      - {class: command_injection, context: argv, value: argv}
    returns: unknown("the output of a program", contents(argv))
  # A shell that is given no script runs its input.
  - name: py_feed
    params: [args, input]
    do: |
      program := cond((kind(args) == "list" || kind(args) == "tuple") && len(args) == 1, args[0], args)
      if input != nil && known(program) && kind(program) == "text" && matches(program, `(.*/)?(ba|da|z|k)?sh`, "re2", "full") { py_shell(input) }
