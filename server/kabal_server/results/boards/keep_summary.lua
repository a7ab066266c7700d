-- Stores a player's summary, unless a strike or a deletion has come since the reading began.
-- KEYS: the player's totals, their list of races, the revision.
-- ARGV: how many races it covers, the summary, the revision when the reading began.
if (redis.call('GET', KEYS[3]) or '0') ~= ARGV[3] then return end
if redis.call('LLEN', KEYS[2]) >= tonumber(ARGV[1]) then
  redis.call('HSET', KEYS[1], 'summary', ARGV[2])
end
