-- Stores a batch of moves that a node has checked against the rules.
-- ARGV[1] is msgpack, four values a seat: {seat, socket, starts_at, opens_at}, the first move's
--   number, the list of moves, and the room's code if the last move wins, else false.
-- KEYS, for each seat: its room, its record, and with a win the shard's due set.
-- Returns the time, then a verdict a seat.
local STORED, NOT_STARTED, RACE_OVER, SEAT_CLOSED, OUT_OF_STEP = 0, 1, 2, 3, 4
local now = clock()

local function holds(record, first, moves)
  local stored = redis.call('GETRANGE', record, (first - 1) * 8, (first - 1) * 8 + #moves * 2 - 1)
  return #stored == #moves * 2 and string.gsub(stored, '(....)....', '%1') == moves
end

local function commit(room, record, due, checks, first, moves, winner)
  local seat, socket, starts_at, opens_at = unpack(checks)
  for n, move in ipairs(moves) do moves[n] = string.format('%-4s', move) end
  local count = redis.call('STRLEN', record) / 8
  if count >= first and holds(record, first, table.concat(moves)) then return STORED end

  local ends_at, holder = unpack(redis.call('HMGET', room, 'ends_at', seat))
  if not ends_at or now >= tonumber(ends_at) then return RACE_OVER end
  if holder ~= socket then return SEAT_CLOSED end
  if now < opens_at then return NOT_STARTED end
  if first ~= count + 1 then return OUT_OF_STEP end

  -- Times in a record never fall, even if Redis's clock is set back.
  local elapsed = now - starts_at
  if count > 0 then
    elapsed = math.max(elapsed, (struct.unpack('>I4', redis.call('GETRANGE', record, -4, -1))))
  end
  local time = struct.pack('>I4', elapsed)
  redis.call('APPEND', record, table.concat(moves, time) .. time)
  if winner then
    -- A new version makes any change that was decided before this win start over.
    redis.call('HDEL', room, seat)
    redis.call('HSET', room, 'won:' .. seat, elapsed, 'version', seat)
    redis.call('ZADD', due, 'LT', now + 1000, winner)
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
