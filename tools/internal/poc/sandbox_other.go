//go:build !linux

package poc

import (
	"context"
	"errors"
	"runtime"
)

var errNoSandbox = errors.New("there is no sandbox, so nothing was run: bubblewrap needs Linux, and this is " + runtime.GOOS)

type sandbox struct{}

func newSandbox(context.Context, Trial) (*sandbox, error) { return nil, errNoSandbox }

func (*sandbox) execute(context.Context, execution) (observation, error) {
	return observation{}, errNoSandbox
}

func (*sandbox) close() {}
