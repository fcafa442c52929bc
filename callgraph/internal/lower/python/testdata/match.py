def route(command):
    match command:
        case "stop" | -1 | Mode.OFF:
            pass
        case ["go", *where] if where:
            pass
        case {"id": int(n)}:
            pass
        case Point(x=0) as p:
            pass
        case _:
            pass
