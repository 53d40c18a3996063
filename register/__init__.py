"""Who took part, and nothing else: signing, the staff list, exports, certificates and erasing."""
