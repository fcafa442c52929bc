language: python
library: datetime, time, decimal and math
reference: https://docs.python.org/3/library/datetime.html

aliases:
  datetime.date: datetime.datetime
  datetime.time: datetime.datetime
  pytz.timezone: zoneinfo.ZoneInfo

types:
  # A date, a time and a duration are each the text that they print as, with these methods.
  - name: [datetime.datetime, decimal.Decimal]
  - {name: decimal.InvalidOperation, extends: [builtins.ArithmeticError]}

values:
  - name: [datetime.datetime.year, datetime.datetime.month, datetime.datetime.day, datetime.datetime.hour, datetime.datetime.minute,
      datetime.datetime.second, datetime.datetime.microsecond, datetime.datetime.days, datetime.datetime.seconds,
      datetime.datetime.microseconds]
    value: to_int(number(self, py_some_int()))
  - name: [datetime.datetime.min, datetime.datetime.max]
    value: py_now()
  - name: [datetime.timezone.utc, datetime.UTC, pytz.utc, pytz.UTC]
    value: '"UTC"'
  - name: datetime.datetime.tzinfo
    value: oneof(generated(`[\w/+:-]+`), nil)
  - name: [math.pi, math.e, math.inf, math.nan, math.tau]
    value: to_float(generated(`\d\.\d+`))
  - name: [decimal.ROUND_HALF_UP, decimal.ROUND_HALF_EVEN, decimal.ROUND_DOWN, decimal.ROUND_UP]
    value: generated(`[A-Z_]+`)

functions:
  - name: [datetime.datetime.now, datetime.datetime.utcnow, datetime.datetime.today]
    returns: py_now()
  - name: [datetime.datetime, datetime.timedelta, datetime.datetime.combine, datetime.datetime.fromtimestamp,
      datetime.datetime.utcfromtimestamp, datetime.datetime.fromordinal, dateutil.parser.parse, dateutil.parser.isoparse,
      dateutil.relativedelta.relativedelta, email.utils.parsedate_to_datetime]
    params: ["*parts", "**named"]
    returns: py_date(bundle(py_some_int(), contents(parts), contents(named)))
  # Any one character may stand between the date and the time.
  - name: datetime.datetime.fromisoformat
    params: [date_string]
    do: |
      if !matches(date_string, `(?s)[0-9TW:.,+Z-]+(.[0-9:.,+Z-]+)?`, "re2", "full") {
        throw(py_error("ValueError", concat("Invalid isoformat string: ", repr(date_string))))
      }
      return py_date(date_string)
  - name: [datetime.datetime.strptime, time.strptime]
    params: [date_string, format]
    do: |
      if known(format) && !matches(date_string, replace(py_date_pattern(format), " ", `[\s ]`), "re2", "full") {
        throw(py_error("ValueError", concat("time data ", repr(date_string), " does not match the format")))
      }
      return py_date(date_string)
  - name: [datetime.datetime.@add, datetime.datetime.@sub, datetime.datetime.@mul, datetime.datetime.replace,
      datetime.datetime.astimezone, datetime.datetime.date, datetime.datetime.time, datetime.datetime.utcoffset]
    params: ["*parts", "**named"]
    returns: py_date(bundle(self, py_some_int(), contents(parts), contents(named)))
  - name: [datetime.datetime.timestamp, datetime.datetime.total_seconds, datetime.datetime.toordinal, datetime.datetime.weekday,
      datetime.datetime.isoweekday, datetime.datetime.isocalendar, datetime.datetime.timetuple, datetime.datetime.@div,
      datetime.datetime.@floordiv]
    returns: number(self, py_some_int())
  - name: [datetime.datetime.@lt, datetime.datetime.@le, datetime.datetime.@gt, datetime.datetime.@ge]
    returns: maybe()
  - name: [datetime.datetime.isoformat, datetime.datetime.ctime, datetime.datetime.tzname]
    returns: py_text(self)
  - name: datetime.datetime.strftime
    params: [format]
    returns: py_strftime(self, format)
  - name: [datetime.timezone, zoneinfo.ZoneInfo]
    params: [key]
    returns: restrict(key, `[\w/+:-]+`)
  - name: zoneinfo.available_timezones
    returns: many(generated(`[\w/+-]+`))

  - name: [time.time, time.monotonic, time.perf_counter, time.process_time]
    returns: to_float(generated(`\d+\.\d+`))
  - name: [time.time_ns, time.monotonic_ns, time.perf_counter_ns]
    returns: py_some_int()
  - name: time.sleep
  - name: time.strftime
    params: [format, moment]
    returns: py_strftime(moment || py_some_int(), format)
  - name: [time.ctime, time.asctime, email.utils.formatdate]
    returns: generated(`[\w :,+-]+`)
  - name: [time.gmtime, time.localtime, time.mktime, calendar.timegm, calendar.monthrange, math.*, statistics.*, fractions.Fraction]
    params: ["*args"]
    returns: number(py_some_int(), contents(args))
  - name: [math.isnan, math.isinf, math.isfinite, math.isclose, calendar.isleap, decimal.Decimal.is_finite, decimal.Decimal.is_nan]
    returns: maybe()

  - name: decimal.Decimal
    params: [value=0]
    do: |
      if !py_is_number(value) && !is_float(value, "python") { throw(py_error("decimal.InvalidOperation", "conversion syntax")) }
      return py_decimal(value)
  - name: [decimal.Decimal.quantize, decimal.Decimal.normalize, decimal.Decimal.to_integral_value]
    returns: py_decimal(self)

helpers:
  - name: py_date
    params: [source]
    returns: typed(restrict(source, `-?\d[0-9a-zT :.,+-]*`), "datetime.datetime")
  - name: py_now
    returns: py_date(py_some_int())
  - name: py_decimal
    params: [source]
    returns: typed(number(source), "decimal.Decimal")
  - name: py_strftime
    params: [moment, format]
    returns: cond(known(format), restrict(moment, py_date_pattern(format)), concat(format, restrict(moment, `\d*`)))
  # py_date_pattern is a regular expression for what a format prints or reads.
  - name: py_date_pattern
    params: [format]
    do: |
      pattern := regex_replace(regex_quote(format), `%-?[dfGHIjmMsSuUVwWyY]`, "re2", `[0-9]+`)
      return regex_replace(pattern, `%-?[a-zA-Z]`, "re2", `[0-9A-Za-z :/+-]+`)
