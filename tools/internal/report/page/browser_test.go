package page_test

import (
	"bufio"
	"encoding/json"
	"os"
	"os/exec"
	"testing"
)

// browser drives headless Chromium through the DevTools protocol, over a pair of pipes.
type browser struct {
	commands *os.File
	replies  *bufio.Reader
	lastID   int
	// events are those that have come since the current tab was opened.
	events []message
}

// object holds the parameters of a command, which differ for each.
type object map[string]any

type message struct {
	ID                    int
	Method, SessionID     string
	Params, Result, Error json.RawMessage
}

// startBrowser starts the program that ASSAY_TEST_BROWSER names, or else Chromium if there is one.
func startBrowser(t *testing.T) *browser {
	program := os.Getenv("ASSAY_TEST_BROWSER")
	if program == "" {
		var err error
		if program, err = exec.LookPath("chromium"); err != nil || testing.Short() {
			t.Skip("needs chromium or ASSAY_TEST_BROWSER, and no -short")
		}
	}
	// Not t.TempDir, which fails the test if a child of the browser is still writing there.
	profile, err := os.MkdirTemp("", "assay-browser")
	check(t, err)
	cmd := exec.Command(program, "--headless", "--remote-debugging-pipe", "--user-data-dir="+profile,
		"--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--disable-extensions", "--disable-dev-shm-usage")
	if os.Geteuid() == 0 {
		cmd.Args = append(cmd.Args, "--no-sandbox") // it does not start as root otherwise
	}
	theirCommands, commands, err := os.Pipe()
	check(t, err)
	replies, theirReplies, err := os.Pipe()
	check(t, err)
	cmd.ExtraFiles = []*os.File{theirCommands, theirReplies}
	check(t, cmd.Start())
	theirCommands.Close()
	theirReplies.Close()
	t.Cleanup(func() {
		commands.Close() // which makes it exit
		cmd.Wait()
		replies.Close()
		os.RemoveAll(profile)
	})
	return &browser{commands: commands, replies: bufio.NewReader(replies)}
}

// call sends a command, and decodes its result unless that is nil.
func (b *browser) call(t *testing.T, session, method string, params object, result any) {
	t.Helper()
	b.lastID++
	command := object{"id": b.lastID, "method": method, "params": params}
	if session != "" {
		command["sessionId"] = session
	}
	text, err := json.Marshal(command)
	check(t, err)
	_, err = b.commands.Write(append(text, 0))
	check(t, err)
	reply := b.receive(t)
	for reply.ID != b.lastID {
		reply = b.receive(t)
	}
	if reply.Error != nil {
		t.Fatalf("%s: %s", method, reply.Error)
	}
	if result != nil {
		check(t, json.Unmarshal(reply.Result, result))
	}
}

func (b *browser) receive(t *testing.T) (m message) {
	t.Helper()
	text, err := b.replies.ReadBytes(0)
	if err != nil {
		t.Fatalf("the browser stopped: %v", err)
	}
	check(t, json.Unmarshal(text[:len(text)-1], &m))
	if m.Method != "" {
		b.events = append(b.events, m)
	}
	return m
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
