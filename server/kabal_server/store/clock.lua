-- Redis is the only clock. Milliseconds since 1970.
local function clock()
  local time = redis.call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end

-- How much of the clock's time nobody could play in, by a heartbeat: see clock.py.
local LONGEST_BEAT = 5000
local function time_away(beat, now)
  local at, away = unpack(redis.call('HMGET', beat, 'at', 'away'))
  local passed = now - (at or now)
  return (away or 0) + ((passed > LONGEST_BEAT or passed < 0) and passed or 0)
end

-- Notes that a node is running now, and any step that the clock has taken since one last was.
-- The running time stops there if the next beat is late, so whatever gives out cards beats too.
local function note_beat(beat, now)
  local at, away = redis.call('HGET', beat, 'at'), time_away(beat, now)
  if at and math.abs(now - at) > LONGEST_BEAT then
    redis.call('HSET', beat, string.format('step %d %d', at, now), now - away)
    redis.call('HSET', beat, 'stopped', now - away)
  end
  if at then redis.call('HSET', beat, 'at', now, 'away', away) end
  return away
end

