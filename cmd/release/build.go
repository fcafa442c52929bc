package main

import (
	"debug/buildinfo"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"
)

// product is one build, with all that ships beside it.
type product struct {
	version  string
	date     time.Time // the commit's, so that equal builds give equal files
	binary   file
	tools    []tool
	licences []file
	manual   []file // documents and completion scripts
}

func build() (p product, err error) {
	if _, err := os.Stat("cmd/assay"); err != nil {
		return p, errors.New("run this at the top of a clone of assay")
	}
	scratch, err := os.MkdirTemp("", "assay-release")
	if err != nil {
		return p, err
	}
	defer os.RemoveAll(scratch)

	p.binary = file{name: "assay", executable: true}
	linking := "-s"
	if runtime.GOOS == "windows" {
		p.binary.name += ".exe"
		linking += " -extldflags=-static" // users have no MinGW libraries
	}
	program := filepath.Join(scratch, p.binary.name)
	if _, err := output("go", "build", "-trimpath", "-buildvcs=true", "-ldflags="+linking, "-o", program, "./cmd/assay"); err != nil {
		return p, err
	}
	if p.binary.content, err = os.ReadFile(program); err != nil {
		return p, err
	}
	if p.date, err = commitDate(program); err != nil {
		return p, err
	}
	if err := p.ask(program); err != nil {
		return p, err
	}
	documents, err := documents()
	if err != nil {
		return p, err
	}
	p.manual = append(p.manual, documents...)
	p.licences, err = licences()
	return p, err
}

func commitDate(program string) (time.Time, error) {
	info, err := buildinfo.ReadFile(program)
	if err != nil {
		return time.Time{}, err
	}
	for _, setting := range info.Settings {
		if setting.Key == "vcs.time" {
			return time.Parse(time.RFC3339, setting.Value)
		}
	}
	return time.Time{}, errors.New("the build records no commit: a release needs git and a clone")
}

// ask runs the program for its version, tools and completion scripts, which also shows that it starts.
func (p *product) ask(program string) error {
	version, err := output(program, "version")
	if err != nil {
		return err
	}
	if _, err := fmt.Sscanf(version, "assay %s", &p.version); err != nil {
		return fmt.Errorf("no version in %q: %w", version, err)
	}
	tools, err := output(program, "tools")
	if err != nil {
		return err
	}
	for line := range strings.Lines(tools) {
		name, title, _ := strings.Cut(line, " ")
		p.tools = append(p.tools, tool{name, strings.TrimSpace(title)})
	}
	for _, shell := range []struct{ name, script string }{
		{"bash", "assay.bash"}, {"fish", "assay.fish"}, {"powershell", "assay.ps1"}, {"zsh", "_assay"},
	} {
		script, err := output(program, "completion", shell.name)
		if err != nil {
			return err
		}
		p.manual = append(p.manual, file{name: "completions/" + shell.script, content: []byte(script)})
	}
	return nil
}

// documents are the manual, and the examples that its commands use.
func documents() (files []file, err error) {
	for _, top := range []string{"README.md", "docs", "testdata/examples"} {
		err := fs.WalkDir(os.DirFS("."), top, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			content, err := os.ReadFile(name)
			files = append(files, file{name: name, content: content})
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

// output runs a program. If that is Go, it builds for this system with cgo, whatever the environment says.
func output(program string, args ...string) (string, error) {
	command := exec.Command(program, args...)
	command.Env = append(os.Environ(), "CGO_ENABLED=1", "GOOS="+runtime.GOOS, "GOARCH="+runtime.GOARCH)
	command.Stderr = os.Stderr
	out, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w", filepath.Base(program), args[0], err)
	}
	return string(out), nil
}
