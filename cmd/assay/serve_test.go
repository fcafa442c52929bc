package main

import (
	"bufio"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
)

func TestServeHTTP(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a process cannot be sent SIGTERM")
	}
	file := filepath.Join(t.TempDir(), "token")
	if err := os.WriteFile(file, []byte("\ufefffrom-file\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for accepted, flags := range map[string][]string{"from-variable": nil, "from-file": {"--token-file", file}} {
		serve := exec.CommandContext(t.Context(), binary, append([]string{"serve", "--http", "0", "--root", examples(t)}, flags...)...)
		serve.Env = append(os.Environ(), "ASSAY_TOKEN=from-variable")
		stderr, err := serve.StderrPipe()
		if err == nil {
			err = serve.Start()
		}
		if err != nil {
			t.Fatal(err)
		}
		said, _ := bufio.NewReader(stderr).ReadString('\n')
		url := strings.TrimPrefix(strings.TrimSpace(said), "assay: listening on ")
		if !strings.HasPrefix(url, "http://127.0.0.1:") {
			t.Fatalf("it said %q", said)
		}
		for _, token := range []string{"from-variable", "from-file"} {
			if reply := listTools(t, url, token); strings.Contains(reply, "apply_gates") != (token == accepted) {
				t.Errorf("with the flags %q, the token %s got %.200s", flags, token, reply)
			}
		}
		if err = serve.Process.Signal(syscall.SIGTERM); err == nil {
			err = serve.Wait()
		}
		if err != nil {
			t.Errorf("the server did not exit cleanly: %v", err)
		}
	}
}

func listTools(t *testing.T, url, token string) string {
	request, err := http.NewRequest("POST", url, strings.NewReader(`{"jsonrpc":"2.0","id":1,"method":"tools/list"}`))
	if err != nil {
		t.Fatal(err)
	}
	request.Header = http.Header{
		"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}, "Authorization": {"Bearer " + token},
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return string(reply)
}
