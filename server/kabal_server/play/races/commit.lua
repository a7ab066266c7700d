-- Stores a batch of moves that a node has checked against the rules.
-- ARGV[1] is msgpack, four values a seat: {seat, socket} or on a slow link {seat, socket, waited, owed},
--   the first move's number, the list of moves, and the room's code if the last move wins, else false.
-- KEYS, for each seat: its room, its record, and with a win the shard's due set. Last, the heartbeat.
-- Returns the time, then a verdict a seat.
local STORED, NOT_STARTED, RACE_OVER, SEAT_CLOSED, OUT_OF_STEP = 0, 1, 2, 3, 4
local ENTRY, TIMES = 12, '>I4I2I2' -- See runs.py.
local now = clock()
local away = time_away(KEYS[#KEYS], now)

local function begins_with(entries, moves)
  return string.gsub(string.sub(entries, 1, #moves * 3), '(....)........', '%1') == moves
end

local function note_most_owed(room, seat, owed)
  local field = 'owed:' .. string.match(seat, '^[^:]*')
  if owed > tonumber(redis.call('HGET', room, field) or 0) then redis.call('HSET', room, field, owed) end
end

local function commit(room, record, due, checks, first, moves, winner)
  local seat, socket, waited, owed = unpack(checks)
  for n, move in ipairs(moves) do moves[n] = string.format('%-4s', move) end
  -- From the entry before the first move on. That entry is all of it, unless this is a repeat.
  local before = first > 1 and ENTRY or 0
  local tail = redis.call('GETRANGE', record, (first - 1) * ENTRY - before, -1)
  if #tail > before and begins_with(string.sub(tail, before + 1), table.concat(moves)) then return STORED end

  local holder, away_then, starts_at, opens_at, ends_at =
    unpack(redis.call('HMGET', room, seat, 'away', 'starts_at', 'opens:' .. seat, 'ends_at'))
  -- The room's times are by the clock as it was when the room was saved.
  local time = now - away + (away_then or away)
  if not ends_at or time >= tonumber(ends_at) then return RACE_OVER end
  if holder ~= socket or not opens_at then return SEAT_CLOSED end
  if time < tonumber(opens_at) then return NOT_STARTED end
  if #tail ~= before then return OUT_OF_STEP end

  -- Times in a record never fall, though the running time can, by up to a beat.
  local played, credit, was_owed = opens_at - starts_at, 0, 0
  if first > 1 then played, credit, was_owed = struct.unpack(TIMES, tail, 5) end
  local elapsed = math.max(time - starts_at, played + credit)
  if owed then
    -- What the cap holds back is paid at a later move, since most cards are turned early.
    local most = math.floor((time - opens_at) * 15 / 100)
    credit = math.max(credit, math.min(waited, most, elapsed - played))
    if owed > was_owed then note_most_owed(room, seat, owed) end
  end
  local packed = struct.pack(TIMES, elapsed - credit, credit, owed or 0)
  redis.call('APPEND', record, table.concat(moves, packed) .. packed)
  if winner then
    -- A new version makes any change that was decided before this win start over.
    redis.call('HDEL', room, seat)
    redis.call('HSET', room, 'won:' .. seat, elapsed - credit, 'version', seat)
    redis.call('ZADD', due, 'LT', now - away + 1000, winner)
  end
  return STORED
end

local batch = cmsgpack.unpack(ARGV[1])
local verdicts, key = {now}, 1
for at = 1, #batch, 4 do
  verdicts[#verdicts + 1] = commit(KEYS[key], KEYS[key + 1], KEYS[key + 2], unpack(batch, at, at + 3))
  key = key + (batch[at + 3] and 3 or 2)
end
return verdicts
