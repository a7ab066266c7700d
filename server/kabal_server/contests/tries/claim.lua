-- Names the room of a player's try, once, and keeps the deal secret while it may run.
-- KEYS: the contest's attempts, its running attempts, its mark as over.
-- ARGV: player, room, when it closes, the longest that a try can take in ms, the most tries or 0.
local player, room, most = ARGV[1], ARGV[2], tonumber(ARGV[5])
local now = clock()
if now >= tonumber(ARGV[3]) or redis.call('EXISTS', KEYS[3]) == 1 then return 'closed' end
local claimed = redis.call('HGET', KEYS[1], player)
if not claimed and most > 0 and redis.call('HLEN', KEYS[1]) >= most then return 'full' end
if not claimed or claimed == room then
  redis.call('HSET', KEYS[1], player, room)
  redis.call('ZADD', KEYS[2], now + ARGV[4], player)
end
return 'claimed'
