package tools

import (
	"testing"

	"assay/schemas"
)

func TestCheckRace(t *testing.T) {
	box := newToolbox(t, writeProject(t, map[string]string{"app.py": `import threading
from flask import Flask
app, lock, left = Flask(__name__), threading.Lock(), {"seats": 1, "rooms": 1}

@app.post("/seat")
def seat():
    with lock:
        if left["seats"] > 0:
            left["seats"] -= 1
    return ""

rooms = 1

@app.post("/room")
def room():
    global rooms
    if rooms > 0:
        rooms -= 1
    return ""
`}))
	locked := call[checkRaceOutput](t, box, "check_race", `{"file": "app.py", "line": 9}`).Windows
	if len(locked) != 1 || locked[0].Outcome != schemas.Stopped || locked[0].Check.Line != 8 || locked[0].Bridge == nil || locked[0].Bridge.Line != 7 {
		t.Errorf("under a lock: got %+v", locked)
	}
	bare := call[checkRaceOutput](t, box, "check_race", `{"file": "app.py", "line": 17}`).Windows
	if len(bare) != 1 || bare[0].Outcome != schemas.Open || bare[0].Act.Line != 18 || bare[0].State != "rooms" || bare[0].Bridge != nil {
		t.Errorf("without one: got %+v", bare)
	}
	if none := call[checkRaceOutput](t, box, "check_race", `{"file": "app.py", "line": 10}`).Windows; len(none) != 0 {
		t.Errorf("after the lock: got %+v", none)
	}
}
