-- Adds a device's token, if the proof is the player's present link, code or held place. Only a link
-- is not used up. KEYS: player. ARGV: 'link', 'code' or 'token'; the proof's hash; the new token's
-- field; then token fields to drop.
local player, kind, proof, token = KEYS[1], ARGV[1], ARGV[2], ARGV[3]
if redis.call('HEXISTS', player, token) == 1 then return 1 end
local is_proved = redis.call('HGET', player, kind) == proof
  or redis.call('HEXISTS', player, kind .. ':' .. proof) == 1
if not is_proved then return 0 end

if kind ~= 'link' then redis.call('HDEL', player, kind, kind .. ':' .. proof) end
redis.call('HSET', player, token, clock())
if ARGV[4] then redis.call('HDEL', player, unpack(ARGV, 4)) end
return 1
