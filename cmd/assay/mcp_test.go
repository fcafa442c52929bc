package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"assay/schemas"
	"assay/tools"
)

func TestMCPClient(t *testing.T) {
	root := t.TempDir()
	if err := os.CopyFS(root, os.DirFS(filepath.Join(examples(t), "bookshop"))); err != nil {
		t.Fatal(err)
	}
	client := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, nil)
	session, err := client.Connect(t.Context(), &mcp.CommandTransport{Command: exec.Command(binary, "serve", "--root", root)}, nil)
	if err != nil {
		t.Fatal(err)
	}
	call := func(arguments string) (text string, failed bool) {
		t.Helper()
		result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "apply_gates", Arguments: json.RawMessage(arguments)})
		if err != nil {
			t.Fatal(err)
		}
		if (result.StructuredContent == nil) != result.IsError {
			t.Errorf("%s: got %+v", arguments, result)
		}
		return result.Content[0].(*mcp.TextContent).Text, result.IsError
	}
	verdict := func(reply string) schemas.Verdict {
		var result schemas.Result
		if err := json.Unmarshal([]byte(reply), &result); err != nil {
			t.Fatalf("%v: %s", err, reply)
		}
		return result.Verdict
	}

	listed, err := session.ListTools(t.Context(), nil)
	if err != nil || len(listed.Tools) != len(tools.All()) {
		t.Fatalf("tools/list: got %+v, %v", listed, err)
	}
	for _, tool := range listed.Tools {
		if *tool.Annotations.DestructiveHint == tool.Annotations.ReadOnlyHint {
			t.Errorf("%s: got %+v", tool.Name, tool.Annotations)
		}
		if tool.Title == "" || tool.Description == "" || tool.OutputSchema == nil || tool.Annotations.ReadOnlyHint == (tool.Name == "record_decision" || tool.Name == "run_poc") ||
			*tool.Annotations.OpenWorldHint != (tool.Name == "check_public_record") {
			t.Errorf("tools/list: got %+v", tool)
		}
	}

	if text, failed := call(`{"finding": {"line": "ten"}}`); !failed || !strings.Contains(text, "finding.line") {
		t.Errorf("a bad call got %s", text)
	}

	const finding = `{"finding": {"file": "books.go", "line": 11, "cwe": 89}}`
	reply, _ := call(finding)
	if verdict(reply) != schemas.TruePositive {
		t.Errorf("got %s", reply)
	}
	printed, err := exec.Command(binary, "call", "apply_gates", "--root", root, "--args", finding).Output()
	if err != nil || string(printed) != reply+"\n" {
		t.Errorf("assay call printed %s (%v), but MCP gave %s", printed, err, reply)
	}

	edit(t, filepath.Join(root, "books.go"), `r.URL.Query().Get("title")`, `"Emma"`)
	if reply, _ := call(finding); verdict(reply) != schemas.FalsePositive {
		t.Errorf("after the fix: got %s", reply)
	}
	if err := session.Close(); err != nil {
		t.Errorf("the server did not exit cleanly: %v", err)
	}
}

func edit(t *testing.T, file, old, new string) {
	content, err := os.ReadFile(file)
	if err == nil {
		err = os.WriteFile(file, []byte(strings.Replace(string(content), old, new, 1)), 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
}
