package poc

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
)

var errNoSandbox = errors.New("there is no sandbox, so nothing was run")

// prologue runs in the finished sandbox. It says so on descriptor 4, and waits for assay to fill the folders.
// Shells differ on the name of the limit on threads.
const prologue = `ulimit -c 0; { ulimit -u 4096 || ulimit -p 4096; } 2>/dev/null
echo >&4 && read -r _ && exec "$@" </dev/null 3>&- 4>&-`

// sandbox runs commands under bubblewrap. Every writable folder is a bounded tmpfs, which
// assay reaches through /proc: no folder of the host is ever mounted for writing.
type sandbox struct {
	bwrap  string
	host   host
	limits Limits
	// last is the folder of the last execution, whose build cache the next one starts with.
	last *os.Root
}

func newSandbox(ctx context.Context, t Trial) (*sandbox, error) {
	search := searchPath(t.Root)
	bwrap := search.find("bwrap")
	if bwrap == "" {
		return nil, fmt.Errorf("%w: install bubblewrap 0.8 or later (bwrap is not on the PATH)", errNoSandbox)
	}
	return &sandbox{bwrap: bwrap, host: survey(ctx, search, t.Root, t.State), limits: t.Limits}, nil
}

func (s *sandbox) close() {
	if s.last != nil {
		s.last.Close()
	}
}

func (s *sandbox) arguments(e execution) []string {
	args := strings.Fields(`--unshare-all --unshare-user --disable-userns --cap-drop ALL --die-with-parent --new-session
		--hostname localhost --info-fd 3 --proc /proc --dev /dev`)
	for _, dir := range []string{top, "/tmp", "/dev/shm", "/etc"} {
		args = append(args, "--size", strconv.Itoa(s.limits.Disk), "--tmpfs", dir)
	}
	for _, dir := range []string{workDir, homeDir, cacheDir, canaryDir} {
		args = append(args, "--dir", path.Join(top, dir))
	}
	args = append(args, s.host.mounts()...)
	for _, dir := range []string{"/", "/proc", "/dev"} {
		args = append(args, "--remount-ro", dir)
	}
	for _, variable := range slices.Concat(s.host.environment(), e.environment) {
		name, value, _ := strings.Cut(variable, "=")
		args = append(args, "--setenv", name, value)
	}
	return slices.Concat(args, []string{"--chdir", path.Join(top, workDir), "--", "/bin/sh", "-c", prologue, "sh"}, e.command)
}

// execute returns once every process of the sandbox has ended.
func (s *sandbox) execute(caller context.Context, e execution) (observation, error) {
	runtime.LockOSThread() // --die-with-parent watches the thread that started it
	defer runtime.UnlockOSThread()
	ctx, stop := context.WithCancelCause(caller)
	defer stop(nil)
	output := &boundedOutput{limit: s.limits.Output, stop: stop}
	cmd := exec.CommandContext(ctx, s.bwrap, s.arguments(e)...)
	cmd.Env = []string{} // the sandbox can read bubblewrap's own environment
	cmd.Stdout, cmd.Stderr = output, output
	release, err := cmd.StdinPipe()
	if err != nil {
		return observation{}, err
	}
	pid, err := start(cmd)
	if err != nil {
		stop(nil)
		release.Close()
		cmd.Wait()
		return observation{}, errors.Join(caller.Err(), fmt.Errorf("%w: bubblewrap did not start (%v): %s", errNoSandbox, err, strings.TrimSpace(output.text.String())))
	}
	processes, err := s.furnish(ctx, pid, e)
	if err != nil {
		release.Close() // the prologue ends without running the command
		cmd.Wait()
		return observation{}, err
	}
	defer processes.Close()
	go s.limits.enforce(ctx, processes, stop)
	io.WriteString(release, "\n")
	if err := cmd.Wait(); cmd.ProcessState == nil || caller.Err() != nil {
		return observation{}, errors.Join(err, caller.Err())
	}
	e.after(s.last)
	limit, _ := errors.AsType[exceeded](context.Cause(ctx))
	code := cmd.ProcessState.ExitCode()
	if status := cmd.ProcessState.Sys().(syscall.WaitStatus); status.Signaled() {
		code = signalled + int(status.Signal())
	}
	return observation{ExitCode: code, Limit: string(limit), Output: output.text.String()}, nil
}

// start starts bubblewrap, waits for the prologue, and returns the id of the sandbox's first process.
func start(cmd *exec.Cmd) (pid int, err error) {
	info, infoEnd, err := os.Pipe()
	if err != nil {
		return 0, err
	}
	defer info.Close()
	ready, readyEnd, err := os.Pipe()
	if err != nil {
		return 0, errors.Join(err, infoEnd.Close())
	}
	defer ready.Close()
	cmd.ExtraFiles = []*os.File{infoEnd, readyEnd}
	if err := errors.Join(cmd.Start(), infoEnd.Close(), readyEnd.Close()); err != nil {
		return 0, err
	}
	var child struct {
		PID int `json:"child-pid"`
	}
	if err := json.NewDecoder(info).Decode(&child); err != nil {
		return 0, err
	}
	_, err = ready.Read(make([]byte, 1))
	return child.PID, err
}

// furnish fills the folders of a waiting sandbox, and returns its /proc.
func (s *sandbox) furnish(ctx context.Context, pid int, e execution) (*os.Root, error) {
	all, err := os.OpenRoot(fmt.Sprintf("/proc/%d/root", pid))
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errNoSandbox, err)
	}
	defer all.Close()
	inside, err := all.OpenRoot(top[1:])
	if err != nil {
		return nil, err
	}
	earlier := s.last
	if s.last = inside; earlier != nil {
		defer earlier.Close()
		if err := copyTree(ctx, inside, earlier, cacheDir); err != nil {
			return nil, fmt.Errorf("copying the build cache: %w", err)
		}
	}
	user := fmt.Sprintf("assay:x:%d:%d::%s:/bin/sh\n", os.Getuid(), os.Getgid(), path.Join(top, homeDir))
	if err := errors.Join(
		all.WriteFile("etc/hosts", []byte("127.0.0.1 localhost\n"), 0o644),
		all.WriteFile("etc/passwd", []byte(user), 0o644),
		e.before(inside),
	); err != nil {
		return nil, err
	}
	return all.OpenRoot("proc")
}
