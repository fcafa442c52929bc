function hit(value = 'x', done) {
  console.log('hit')
  if (done) done(null, value)
  return value
}

const arrow = (x) => hit(x) // sink

function handler(respond) {
  let out = arrow()
  hit() // sink
  out = hit() // sink
  const { length } = hit() // sink
  if (hit()) out.trim() // sink
  for (const c of hit()) out += c // sink
  String(
    hit(length), // sink
  )
  return hit(out, (err, text) => { // sink
    respond()
  })
}

handler(() => console.log('end'))
