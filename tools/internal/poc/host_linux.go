package poc

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// system matches what ordinary programs need of the host. The rest of /etc may hold secrets.
var system = []string{"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc/alternatives", "/etc/ld.so.cache", "/etc/java*", "/etc/ssl/certs"}

// installed are the parts of a toolchain's prefix that it runs from. The prefix may be shared, as ~/.local is.
var installed = []string{"bin", "lib", "lib64", "libexec", "include", "conf", "release", "pyvenv.cfg"}

// host is what a sandbox sees of this machine, all of it read-only.
type host struct {
	visible []string
	// hidden folders are covered if they lie in a visible one.
	hidden    []string // the home folder first
	path      []string
	variables []string
}

// survey finds the toolchains. It asks each where it lives, since what is on the PATH may be a version manager's shim.
func survey(ctx context.Context, search folders, root, state string) host {
	home, _ := os.UserHomeDir()
	h := host{hidden: []string{resolved(home), resolved(root), resolved(state)}}
	for _, pattern := range system {
		matches, _ := filepath.Glob(pattern)
		h.visible = append(h.visible, matches...)
	}
	if places := search.ask(ctx, "go", "env", "GOROOT", "GOMODCACHE"); len(places) == 2 {
		h.show(places...)
		h.path = append(h.path, filepath.Join(places[0], "bin"))
		h.variables = append(h.variables, "GOMODCACHE="+places[1])
	}
	h.install(search.ask(ctx, "python3", "-I", "-c", "import sys; print(sys.prefix); print(sys.base_prefix)")...)
	h.install(search.ask(ctx, "node", "-p", "path.resolve(process.execPath, '../..')")...)
	if java := search.find("java"); java != "" {
		h.install(filepath.Dir(filepath.Dir(resolved(java))))
	}
	return h
}

func (h *host) install(prefixes ...string) {
	for _, prefix := range prefixes {
		for _, part := range installed {
			h.show(filepath.Join(prefix, part))
		}
		if prefix != "/usr" { // which comes last, so as not to shadow another toolchain
			h.path = append(h.path, filepath.Join(prefix, "bin"))
		}
	}
}

func (h *host) show(places ...string) {
	for _, place := range places {
		covered := slices.ContainsFunc(h.visible, func(dir string) bool { return within(dir, place) })
		if filepath.IsAbs(place) && (!covered || within(h.hidden[0], place)) {
			h.visible = append(h.visible, place)
		}
	}
}

func (h host) mounts() (args []string) {
	for _, place := range h.visible {
		args = append(args, "--ro-bind-try", place, place)
		for _, hidden := range h.hidden {
			if _, err := os.Stat(hidden); err == nil && within(resolved(place), hidden) {
				inner, _ := filepath.Rel(resolved(place), hidden)
				args = append(args, "--size", "4096", "--tmpfs", filepath.Join(place, inner))
			}
		}
	}
	return args
}

func (h host) environment() []string {
	return append([]string{
		"PATH=" + strings.Join(append(slices.Clone(h.path), "/usr/local/bin", "/usr/bin", "/bin"), ":"),
		"HOME=" + filepath.Join(top, homeDir), "LANG=C.UTF-8", "PYTHONUNBUFFERED=1",
		"GOCACHE=" + filepath.Join(top, cacheDir), "GOPROXY=off", "GOTOOLCHAIN=local",
	}, h.variables...)
}

// folders is a search path.
type folders []string

// searchPath is the PATH without the project's own folders, whose programs must never run outside the sandbox.
func searchPath(root string) folders {
	return slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(dir string) bool {
		return !filepath.IsAbs(dir) || within(resolved(root), resolved(dir))
	})
}

func (f folders) find(program string) string {
	for _, dir := range f {
		if found, err := exec.LookPath(filepath.Join(dir, program)); err == nil {
			return found
		}
	}
	return ""
}

// ask returns the lines that a toolchain prints, or none if it is missing or broken.
func (f folders) ask(ctx context.Context, program string, args ...string) []string {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, f.find(program), args...)
	cmd.Dir = "/" // away from the project's version files
	cmd.Env = append(cmd.Environ(), "PATH="+strings.Join(f, ":"), "GOTOOLCHAIN=local")
	output, err := cmd.Output()
	if err != nil {
		return nil
	}
	return strings.Split(strings.TrimSpace(string(output)), "\n")
}

func resolved(name string) string {
	if real, err := filepath.EvalSymlinks(name); err == nil {
		return real
	}
	return name
}

func within(dir, name string) bool {
	inner, err := filepath.Rel(dir, name)
	return err == nil && filepath.IsLocal(inner)
}
