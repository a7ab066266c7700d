-- Redis is the only clock. Milliseconds since 1970.
local function own_clock()
  local time = redis.call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end

-- Store.run adds the earliest that it can be to every script's arguments: see steady_clock.py.
local earliest = tonumber(table.remove(ARGV))
local function clock() return math.max(own_clock(), earliest) end
