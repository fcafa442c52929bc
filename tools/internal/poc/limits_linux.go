package poc

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"time"
)

// exceeded names the limit that ended a run.
type exceeded string

func (e exceeded) Error() string { return "over the limit on " + string(e) }

// enforce stops a run that passes a limit. It samples, because the kernel's limits on processes
// do not bind root, those on address space break the JVM and V8, and cgroups need privileges.
func (l Limits) enforce(ctx context.Context, proc *os.Root, stop context.CancelCauseFunc) {
	deadline, sample := time.After(l.Time), time.Tick(20*time.Millisecond)
	for {
		select {
		case <-ctx.Done():
			return
		case <-deadline:
			stop(exceeded("time"))
		case <-sample:
			processes, _ := fs.Glob(proc.FS(), "[0-9]*")
			if len(processes) > l.Processes {
				stop(exceeded("processes"))
			} else if resident(proc, processes) > l.Memory {
				stop(exceeded("memory"))
			}
		}
	}
}

func resident(proc *os.Root, processes []string) (bytes int) {
	for _, pid := range processes {
		var size, pages int
		text, _ := proc.ReadFile(pid + "/statm") // it may have ended
		fmt.Sscan(string(text), &size, &pages)
		bytes += pages * os.Getpagesize()
	}
	return bytes
}

// boundedOutput stops a run that prints too much.
type boundedOutput struct {
	text  strings.Builder
	limit int
	stop  context.CancelCauseFunc
}

func (o *boundedOutput) Write(data []byte) (int, error) {
	room := o.limit - o.text.Len()
	if len(data) > room {
		o.stop(exceeded("output"))
	}
	o.text.Write(data[:min(room, len(data))])
	return len(data), nil
}
