package history

import (
	"fmt"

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
// opened folder at a commit.
func (r *Repository) Complete(commit string) error {
	files, err := r.entries(plumbing.NewHash(commit))
	if err != nil {
		return err
	}
	for _, file := range files {
		if file.isFile() && !r.objects.has(file.hash) {
			return &MissingError{fmt.Sprintf("the clone is partial and lacks files of commit %.12s", commit), refetch}
		}
	}
	return nil
}
