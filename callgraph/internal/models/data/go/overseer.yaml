language: go
library: overseer
reference: https://pkg.go.dev/github.com/jpillora/overseer

types:
  - {name: github.com/jpillora/overseer.Config}

functions:
  # The program runs in a child process, or in this one if restarts are not supported.
  - name: [github.com/jpillora/overseer.Run, github.com/jpillora/overseer.RunErr]
    params: [config]
    do: |
      escape(config.PreUpgrade, config.Fetcher)
      config.Program(unknown("the state of a supervised process"))
      return go_may_fail()
