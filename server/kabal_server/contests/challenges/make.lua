-- Stores a new challenge, and returns its id. Returns another's if that was sent back first.
-- KEYS: its deal; due; changed; secret deals; where the one before names it; its maker's open
-- ones; its group's, or the maker's again; then the list of each player whom it concerns.
-- ARGV: id, JSON, fingerprint, opened, closes, the most open, the most listed, and what the one
-- before named when we looked ('' for nothing, and '-' if there is none before).
local id, seen = ARGV[1], ARGV[8]
if redis.call('EXISTS', KEYS[1]) == 1 then return id end
if seen ~= '-' then
  local named = redis.call('GET', KEYS[5]) or ''
  if named ~= seen then return named end
end
for n = 6, 7 do
  if redis.call('SCARD', KEYS[n]) >= tonumber(ARGV[6]) then return false end
end
if seen ~= '-' then redis.call('SET', KEYS[5], id) end
redis.call('SET', KEYS[1], ARGV[2])
redis.call('ZADD', KEYS[2], ARGV[5], id)
redis.call('ZADD', KEYS[3], ARGV[4], id)
redis.call('HSET', KEYS[4], ARGV[3], id)
for n = 6, 7 do redis.call('SADD', KEYS[n], id) end
for n = 8, #KEYS do
  redis.call('ZADD', KEYS[n], ARGV[4], id)
  redis.call('ZREMRANGEBYRANK', KEYS[n], 0, -1 - ARGV[7])
end
return id
