-- Names the room of a player's first attempt, once, and keeps the day secret while it may run.
-- KEYS: the day's attempts, its running attempts, its mark as over.
-- ARGV: player, room, the day's end, the longest that an attempt can take in ms.
-- Returns false when the day is over.
local now = clock()
if now >= tonumber(ARGV[3]) or redis.call('EXISTS', KEYS[3]) == 1 then return false end
if redis.call('HSETNX', KEYS[1], ARGV[1], ARGV[2]) == 1 then
  redis.call('ZADD', KEYS[2], now + ARGV[4], ARGV[1])
end
return true
