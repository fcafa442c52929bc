// Release builds assay for this system, and packs it as an archive and as a bundle for Claude Desktop.
//
//	go run ./cmd/release [-out DIR]
//
// The parsers are C, so each system builds its own. docs/install.md describes the files.
package main

import (
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
)

func main() {
	out := flag.String("out", "dist", "write the files to `DIR`")
	flag.Parse()
	if err := run(*out, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func run(out string, args []string) error {
	if len(args) > 0 {
		return errors.New("takes no arguments: name a folder with -out")
	}
	built, err := build()
	if err != nil {
		return err
	}
	files, err := built.pack(runtime.GOOS, runtime.GOARCH)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	for _, f := range files {
		name := filepath.Join(out, f.name)
		if err := os.WriteFile(name, f.content, 0o666); err != nil {
			return err
		}
		fmt.Println(name)
	}
	return nil
}

// pack returns the archive, the bundle and their checksums.
func (p product) pack(system, arch string) ([]file, error) {
	base := fmt.Sprintf("assay_%s_%s_%s", p.version, system, arch)
	write, extension := tarball, ".tar.gz"
	if system == "windows" {
		write, extension = zipped, ".zip"
	}
	archive, err := write(under(base, slices.Concat([]file{p.binary}, p.licences, p.manual)), p.date)
	if err != nil {
		return nil, err
	}
	bundle, err := p.bundle(system)
	if err != nil {
		return nil, err
	}
	files := []file{{name: base + extension, content: archive}, {name: base + ".mcpb", content: bundle}}
	var sums []byte
	for _, f := range files {
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(f.content), f.name)
	}
	return append(files, file{name: base + ".sha256", content: sums}), nil
}
