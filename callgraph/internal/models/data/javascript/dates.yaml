language: javascript
library: Day.js and Moment
reference: https://day.js.org/docs/en/installation/installation

aliases:
  moment: dayjs
  moment-timezone: dayjs

types:
  - name: dayjs.Date

functions:
  - name: [dayjs, dayjs.utc, dayjs.unix, dayjs.tz]
    params: [time]
    returns: js_moment(time)
  - name: dayjs.extend
    params: [plugin]
    do: escape(plugin)
  - {name: dayjs.tz.guess, returns: operator("platform")}
  - name: dayjs.tz.setDefault
  - name: [dayjs.Date.clone, dayjs.Date.utc, dayjs.Date.local, dayjs.Date.startOf, dayjs.Date.endOf]
    returns: self
  - name: [dayjs.Date.add, dayjs.Date.subtract, dayjs.Date.set, dayjs.Date.tz]
    params: ["*args"]
    returns: js_moment(list(self._time, args...))
  - name: [dayjs.Date.year, dayjs.Date.month, dayjs.Date.date, dayjs.Date.day, dayjs.Date.hour, dayjs.Date.minute, dayjs.Date.second,
      dayjs.Date.millisecond, dayjs.Date.utcOffset]
    params: [amount]
    returns: cond(amount == nil, to_int(number(self._time)), self.set(amount))
  - name: [dayjs.Date.valueOf, dayjs.Date.unix, dayjs.Date.get, dayjs.Date.diff, dayjs.Date.daysInMonth]
    params: ["*args"]
    returns: to_int(number(self._time, contents(args)))
  - name: [dayjs.Date.isValid, dayjs.Date.isBefore, dayjs.Date.isAfter, dayjs.Date.isSame]
    returns: maybe()
  - {name: dayjs.Date.toDate, returns: 'lib("js.Date")(self._time)'}
  - name: [dayjs.Date.toISOString, dayjs.Date.toJSON]
    returns: self.toDate().toISOString()
  - name: [dayjs.Date.toString, dayjs.Date.@text]
    returns: self.format()
  # What a pattern holds besides its fields is copied out.
  - name: dayjs.Date.format
    params: ['pattern=""']
    do: |
      if known(pattern) && matches(pattern, `[\w ,:+./-]*`, "re2", "full") { return restrict(self._time, `[\w ,:+./-]+`) }
      return unknown("a date in this format", self._time, pattern)

helpers:
  - name: js_moment
    params: [time]
    returns: object("dayjs.Date", "_time", cond(kind(time) == "nil", js_int(), to_int(number(contents(time)))))
