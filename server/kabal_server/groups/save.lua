-- Replaces a group if it is as it was read, and keeps one player's set of groups in step.
-- KEYS: group, the player's groups.
-- ARGV: the group as it was and as it will be ('' for none), its id, whether the player
-- will be a member, the most groups that a player may be in.
local group, groups = KEYS[1], KEYS[2]
local was, new, id, is_member = ARGV[1], ARGV[2], ARGV[3], ARGV[4] == '1'

local stored = redis.call('GET', group) or ''
if stored == new then return 'saved' end
if stored ~= was then return 'changed' end
local joins = is_member and redis.call('SISMEMBER', groups, id) == 0
if joins and redis.call('SCARD', groups) >= tonumber(ARGV[5]) then return 'too many' end

if new == '' then redis.call('DEL', group) else redis.call('SET', group, new) end
redis.call(is_member and 'SADD' or 'SREM', groups, id)
return 'saved'
