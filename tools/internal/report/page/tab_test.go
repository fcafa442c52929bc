package page_test

import (
	"flag"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"assay/schemas"
)

var screenshots = flag.String("screenshots", "", "a folder for pictures of the page")

// tab is a report that is open in the browser, with what a reader can do to it.
type tab struct {
	t       *testing.T
	browser *browser
	session string
}

// open shows a triage from a file, as a reader would. Any error, log line or request of the page fails the test.
func (b *browser) open(t *testing.T, outcome *schemas.Triage, fragment string) tab {
	file := filepath.Join(t.TempDir(), "report.html")
	check(t, os.WriteFile(file, []byte(render(t, outcome)), 0o600))
	var target struct{ TargetID, SessionID string }
	b.call(t, "", "Target.createTarget", object{"url": "about:blank"}, &target)
	b.call(t, "", "Target.attachToTarget", object{"targetId": target.TargetID, "flatten": true}, &target)
	p := tab{t, b, target.SessionID}
	for _, domain := range []string{"Page", "Runtime", "Log", "Network"} {
		p.call(domain+".enable", object{})
	}
	p.resize(1360, 1000)
	b.events = nil
	p.call("Page.navigate", object{"url": (&url.URL{Scheme: "file", Path: file, Fragment: fragment}).String()})
	for len(p.events("Page.loadEventFired")) == 0 || p.eval("location.protocol + document.readyState") != "file:complete" {
		b.receive(t)
	}
	t.Cleanup(func() {
		b.call(t, "", "Target.closeTarget", object{"targetId": target.TargetID}, nil)
		for _, event := range p.events("Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded") {
			t.Errorf("the page reported %s", event)
		}
		if requests := p.events("Network.requestWillBeSent"); len(requests) != 1 {
			t.Errorf("want one request, for the file itself; got %s", requests)
		}
	})
	return p
}

func (p tab) events(methods ...string) (found []string) {
	for _, event := range p.browser.events {
		if event.SessionID == p.session && slices.Contains(methods, event.Method) {
			found = append(found, string(event.Params))
		}
	}
	return found
}

func (p tab) call(method string, params object) {
	p.t.Helper()
	p.browser.call(p.t, p.session, method, params, nil)
}

// eval gives the value of an expression as a string, once the page has drawn what is pending.
func (p tab) eval(expression string) string {
	p.t.Helper()
	var reply struct {
		Result struct{ Value, Description string }
	}
	p.browser.call(p.t, p.session, "Runtime.evaluate", object{
		"expression":   "new Promise(requestAnimationFrame).then(() => String(" + expression + "))",
		"awaitPromise": true,
	}, &reply)
	if reply.Result.Description != "" {
		p.t.Fatalf("%s: %s", expression, reply.Result.Description)
	}
	return reply.Result.Value
}

// want waits some frames for the value, since events such as a link's change of address come later.
func (p tab) want(expression, want string) {
	p.t.Helper()
	got := p.eval(expression)
	for frames := 0; got != want && frames < 300; frames++ {
		got = p.eval(expression)
	}
	if got != want {
		p.t.Errorf("%s\n got %q\nwant %q", expression, got, want)
	}
}

// wantTexts checks the text of every element that a selector matches.
func (p tab) wantTexts(selector string, want ...string) {
	p.t.Helper()
	p.want(fmt.Sprintf(`[...document.querySelectorAll(%q)].map((e) => e.textContent).join(" | ")`, selector), strings.Join(want, " | "))
}

func (p tab) click(selector string) {
	p.t.Helper()
	var x, y float64
	_, err := fmt.Sscan(p.eval(fmt.Sprintf(`((element) => {
		element.scrollIntoView({block: "nearest"});
		const box = element.getClientRects()[0];
		return (box.x + box.width / 2) + " " + (box.y + box.height / 2);
	})(document.querySelector(%q))`, selector)), &x, &y)
	check(p.t, err)
	for _, kind := range []string{"mousePressed", "mouseReleased"} {
		p.call("Input.dispatchMouseEvent", object{"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1})
	}
}

var keyCodes = map[string]int{"Tab": 9, "Enter": 13, "Escape": 27, "PageDown": 34, "End": 35, "Home": 36, "ArrowUp": 38, "ArrowDown": 40}

// press presses keys, each given by its name or its character.
func (p tab) press(keys ...string) {
	p.t.Helper()
	for _, key := range keys {
		event := object{"type": "keyDown", "key": key, "windowsVirtualKeyCode": keyCodes[key]}
		if key == "Enter" {
			event["text"] = "\r"
		} else if len(key) == 1 {
			event["text"] = key
		}
		p.call("Input.dispatchKeyEvent", event)
		event["type"] = "keyUp"
		p.call("Input.dispatchKeyEvent", event)
	}
}

// search replaces the text of the search field.
func (p tab) search(text string) {
	p.t.Helper()
	p.click("#search")
	p.eval("document.activeElement.select()")
	p.call("Input.insertText", object{"text": text})
}

// choose picks an option of a menu by typing its first letter.
func (p tab) choose(menu, letter string) {
	p.t.Helper()
	p.eval(fmt.Sprintf("document.querySelector(%q).focus()", menu))
	p.press(letter)
}

func (p tab) resize(width, height int) {
	p.call("Emulation.setDeviceMetricsOverride", object{"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false})
}

func (p tab) prefer(scheme string) {
	p.call("Emulation.setEmulatedMedia", object{"features": []object{{"name": "prefers-color-scheme", "value": scheme}}})
}

func (p tab) photograph(name string) {
	if *screenshots != "" {
		var picture struct{ Data []byte }
		p.browser.call(p.t, p.session, "Page.captureScreenshot", object{"captureBeyondViewport": true}, &picture)
		check(p.t, os.WriteFile(filepath.Join(*screenshots, name+".png"), picture.Data, 0o644))
	}
}
