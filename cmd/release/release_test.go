package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// packed packs a program that prints its arguments.
func packed(system, name string) (archive, bundle, sums file) {
	files := must(product{
		version:  "1.2.3",
		date:     time.Unix(1e9, 0),
		binary:   file{name, []byte("#!/bin/sh\nprintf '[%s]' \"$@\"\n"), true},
		licences: []file{{name: "LICENSE"}},
	}.pack(system, "arm64"))
	return files[0], files[1], files[2]
}

func unzip(f file) fs.FS {
	return must(zip.NewReader(bytes.NewReader(f.content), int64(len(f.content))))
}

func manifestOf(t *testing.T, bundle file) (m manifest) {
	if err := json.Unmarshal(must(fs.ReadFile(unzip(bundle), "manifest.json")), &m); err != nil {
		t.Fatal(err)
	}
	return m
}

func TestArchive(t *testing.T) {
	archive, _, sums := packed("darwin", "assay")
	first := must(tar.NewReader(must(gzip.NewReader(bytes.NewReader(archive.content)))).Next())
	if first.Name != "assay_1.2.3_darwin_arm64/assay" || first.Mode != 0o755 {
		t.Errorf("the archive starts with %s, mode %o", first.Name, first.Mode)
	}
	want := fmt.Sprintf("%x  assay_1.2.3_darwin_arm64.tar.gz\n", sha256.Sum256(archive.content))
	if !strings.HasPrefix(string(sums.content), want) {
		t.Errorf("the checksums are %q, want first %q", sums.content, want)
	}
}

func TestWindowsFiles(t *testing.T) {
	archive, bundle, _ := packed("windows", "assay.exe")
	m := manifestOf(t, bundle)
	must(fs.Stat(unzip(archive), "assay_1.2.3_windows_arm64/assay.exe"))
	must(fs.Stat(unzip(bundle), m.Server.EntryPoint))
	must(fs.Stat(unzip(bundle), "LICENSE"))
	if m.Server.Launch.Command != "${__dirname}/server/assay.exe" || !slices.Equal(m.Compatibility.Platforms, []string{"win32"}) {
		t.Errorf("the manifest is %+v", m)
	}
}

func TestBundleStartsWithoutExecuteBit(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no execute bit")
	}
	_, bundle, _ := packed("darwin", "assay")
	server := manifestOf(t, bundle).Server
	dir := filepath.Join(t.TempDir(), "Application Support")
	if err := os.CopyFS(dir, unzip(bundle)); err != nil {
		t.Fatal(err)
	}
	if err := os.Chmod(filepath.Join(dir, server.EntryPoint), 0o600); err != nil {
		t.Fatal(err)
	}
	var args []string
	for _, arg := range server.Launch.Args {
		if arg == "${user_config.folders}" {
			args = append(args, "/my shop", "/it's $HOME")
		} else {
			args = append(args, strings.ReplaceAll(arg, "${__dirname}", dir))
		}
	}
	got := string(must(exec.Command(server.Launch.Command, args...).Output()))
	if want := "[serve][/my shop][/it's $HOME]"; got != want {
		t.Errorf("the program got %s, want %s", got, want)
	}
}

func TestLicences(t *testing.T) {
	t.Chdir("../..")
	text := string(must(licences())[1].content)
	for _, want := range []string{"==== Go: LICENSE", "==== github.com/spf13/cobra@", "tree-sitter-python"} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q among the licences", want)
		}
	}
	if _, err := noticesOf("bare", t.TempDir()); err == nil {
		t.Error("a module with no licence was accepted")
	}
}
