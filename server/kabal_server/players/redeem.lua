-- Adds a device's token if the personal link is the player's present one.
-- KEYS: player. ARGV: the link's hash, the new token's field, then token fields to drop.
local is_link = redis.call('HGET', KEYS[1], 'link') == ARGV[1]
  or redis.call('HEXISTS', KEYS[1], 'link:' .. ARGV[1]) == 1
if not is_link then return 0 end
redis.call('HSET', KEYS[1], ARGV[2], clock())
if ARGV[3] then redis.call('HDEL', KEYS[1], unpack(ARGV, 3)) end
return 1
