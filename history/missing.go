package history

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
)

// MissingError reports history that the clone lacks.
type MissingError struct {
	What    string // what is lacking, as a clause
	Command string // the command that would get it
}

func (e *MissingError) Error() string { return fmt.Sprintf("%s; run `%s`", e.What, e.Command) }

const (
	unshallow = "git fetch --unshallow --tags"
	refetch   = "git fetch --refetch --no-filter"
)

func shallowEdge(commit plumbing.Hash) error {
	return &MissingError{fmt.Sprintf("the clone is shallow and lacks the history before %.12s", commit), unshallow}
}

func missingObject(hash plumbing.Hash) error {
	return &MissingError{fmt.Sprintf("the clone is partial and lacks object %.12s", hash), refetch}
}

// Complete returns a *MissingError unless the clone holds every file of the
// opened folder at a commit, media and other binary data aside.
func (r *Repository) Complete(commit string) error {
	files, err := r.entries(plumbing.NewHash(commit))
	if err != nil {
		return err
	}
	for name, file := range files {
		if file.isFile() && !isBinary(name) && !r.objects.has(file.hash) {
			return &MissingError{fmt.Sprintf("the clone is partial and lacks files of commit %.12s", commit), refetch}
		}
	}
	return nil
}

// binaryExtensions mark what a clone with a limit on file size leaves out, and no analysis reads.
var binaryExtensions = strings.Fields(`.png .jpg .jpeg .gif .webp .ico .bmp .tiff .psd .sketch .ai .pdf .mp3 .mp4 .mov .webm .ogg .wav
	.ttf .otf .woff .woff2 .eot .zip .gz .tgz .xz .bz2 .7z .jar .war .exe .dll .so .dylib .bin .dat .db .sqlite .mmdb .onnx .pt .h5`)

func isBinary(name string) bool {
	return slices.Contains(binaryExtensions, strings.ToLower(path.Ext(name)))
}
