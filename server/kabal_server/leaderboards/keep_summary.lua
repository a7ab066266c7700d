-- Stores a player's summary, unless a deletion has taken their races away meanwhile.
-- KEYS: the player's totals, their list of races. ARGV: how many races it covers, the summary.
if redis.call('LLEN', KEYS[2]) >= tonumber(ARGV[1]) then
  redis.call('HSET', KEYS[1], 'summary', ARGV[2])
end
