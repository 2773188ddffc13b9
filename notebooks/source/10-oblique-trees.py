# %% [raw]
# tables = ["watermelon-3.0a", "iris"]
#
# [zh]
# "replace this line with your code" = "把这一行换成你的代码"
# "the root" = "根结点"
# "its left child" = "根结点的左子结点"
# "per mille" = "改用千分数"
# "{method}: {tree.n_leaves} leaves, {tree.score(unseen):.1%} right" = "{method}：{tree.n_leaves} 个叶结点，精度 {tree.score(unseen):.1%}"
# "method" = "算法"
# "training rows" = "训练集精度"
# "new rows" = "新样本精度"
# "coin" = "硬币"

# %% [markdown] tags=["en"]
r"""
# 10 · Oblique trees

Suppose that a melon is good when it is sweet *for its density*: the denser it is, the more sugar it needs. That is one simple rule, but it is about two columns at once. How does a tree cope, when each of its questions is about one?

After this lesson you can:

- explain why a slanted boundary turns into a staircase;
- read a linear test, and send a row through it by hand;
- grow an oblique tree, and say what its small size costs.
"""

# %% [markdown] tags=["zh"]
r"""
# 10 · 多变量决策树

假设好瓜的标准是“相对于密度来说足够甜”：密度越大，需要的含糖率越高。这条规则很简单，却同时涉及两个属性。决策树每次只问一个属性，它该怎么办？

学完本课，你能：

- 解释斜的分类边界为什么会变成阶梯；
- 读懂线性划分，手算一个样本该走哪个分支；
- 生成一棵斜决策树，并说出树变小的代价。
"""

# %%
import numpy as np
import pandas as pd

import dtviz as dt

dt.language("en")
melons = dt.load("watermelon-3.0a")

# %% [markdown] tags=["en"]
r"""
## 1. Staircases

Draw each melon as a point, with density across and sugar up. A threshold on sugar is a horizontal line, and a threshold on density is a vertical one. Such splits are **axis-parallel**: however many we make, every region is a rectangle.

**Predict.** Most of the bad melons lie low down, below a boundary that rises to the right. After your guess, step to the end to see how CART follows it. (CART scores by Gini, so this is not quite lesson 08's tree.)
"""

# %% [markdown] tags=["zh"]
r"""
## 1. 阶梯形的边界

以密度为横轴、含糖率为纵轴，把每个瓜画成一个点。按含糖率划分是画一条横线，按密度划分是画一条竖线。这样的划分是**轴平行**（axis-parallel）的：不管划分多少次，得到的区域都是矩形。

**先猜一猜。** 大多数坏瓜位于图的下方，上面是一条向右上倾斜的边界。猜完之后，一步步走到最后，看看 CART 怎样贴合它。（CART 用的是基尼指数，所以这棵树与第 08 课的略有不同。）
"""

# %%
stairs = dt.grow(melons, method="cart")
dt.guess("10/one-melon", dt.explore(stairs))

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

CART cuts across at sugar = 0.2045, and then needs two more cuts to fetch melon 7, the one good melon left below. One more cut removes the two bad melons above. In all it takes 4 questions and 5 leaves. A longer slope would need a longer staircase.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

CART 先在含糖率 0.2045 处横切一刀，再用两刀把落在下方的唯一一个好瓜（7 号）单独圈出来，另用一刀切掉上方的两个坏瓜，总共用了 4 次划分、5 个叶结点。斜线越长，需要的台阶就越多。

</details>
"""

# %% tags=["claims"]
assert (len(stairs.steps), stairs.n_leaves, stairs.root.split.threshold) == (4, 5, 0.2045)
assert melons.index[(melons["sugar"] <= 0.2045) & (melons["good"] == "yes")].tolist() == [7]
assert [leaf.counts.tolist() for leaf in stairs.children(stairs.node(">"))] == [[0, 2], [7, 0]]
assert [s.column for s in stairs.steps if s.path[:1] == ("<=",)] == ["density"] * 2
assert stairs.node("<=", "<=", ">").counts.tolist() == [1, 0]

# %% [markdown] tags=["en"]
r"""
## 2. A question about two columns

Multiply each of a row's $d$ values, $a_i$, by a **weight** $w_i$, add up, and compare the sum with a threshold $t$. (These weights belong to columns; lesson 09's belonged to rows.) This is a **linear test**:

$$w_1 a_1 + w_2 a_2 + \dots + w_d a_d \le t.$$

With two columns, the points where the sum equals $t$ form a straight line. The weights set its angle, and $t$ slides it without turning it. An ordinary threshold is the special case with one weight 1 and the others 0.
"""

# %% [markdown] tags=["zh"]
r"""
## 2. 同时问两个属性

设有 $d$ 个属性。给每个属性 $a_i$ 一个**权重** $w_i$（不是第 09 课的样本权重），加权求和，再与阈值 $t$ 比较，这就是**线性划分**（linear test）：

$$w_1 a_1 + w_2 a_2 + \dots + w_d a_d \le t$$

只有两个属性时，加权和恰好等于 $t$ 的点构成一条直线。权重决定直线的角度；改变 $t$，直线只平移，不转动。普通的划分是它的特例：一个权重为 1，其余都为 0。
"""

# %% [markdown] tags=["en"]
r"""
The test sends each row left or right, so we can score it as we score any split, by the Gini index of its two sides.

**Predict.** The line starts horizontal, where it matches the best single column. The angle turns it, and the offset slides it, as $t$ does. After your guess, make the Gini index as small as you can.
"""

# %% [markdown] tags=["zh"]
r"""
线性划分同样把样本分成左右两支，所以照样可以用基尼指数来评价。

**先猜一猜。** 直线一开始是水平的，效果与最优的单属性划分相同。“角度”让直线转动，“偏移”让它平移，相当于改变 $t$。猜完之后，试着让基尼指数尽可能小。
"""

# %%
dt.guess("10/best-tilt", dt.explore(dt.scenes.turning_line()))

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

Tilt it up to the right. At 18° with an offset of −0.09, the line passes just under melon 7. It has 7 bad melons below it, and all 8 good ones above with 2 bad. The Gini index falls from 0.286 to 0.188. No line is perfect here, so the tree will need a second question.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

让直线向右上倾斜。角度为 18°、偏移为 −0.09 时，直线恰好从 7 号瓜下面擦过：下方是 7 个坏瓜，上方是全部 8 个好瓜和 2 个坏瓜，基尼指数从 0.286 降到 0.188。这里没有哪条直线能一次分干净，所以还需要第二次划分。

</details>
"""

# %% tags=["claims"]
line = dt.scenes.turning_line()
assert "0.188" in line.draw(angle=18, offset=-9).say and "0.286" in line.frame().say
assert 0.09 == 9 / 100 and round(10 / 17 * dt.gini([8, 2]), 3) == 0.188
below = melons[-0.31 * melons["density"] + 0.95 * melons["sugar"] <= -0.01]
assert below["good"].tolist() == ["no"] * 7 and round(stairs.root.chosen.remainder, 3) == 0.286
from scipy.optimize import linprog

sides = np.where(melons["good"] == "yes", 1, -1)[:, None]
terms = sides * melons[["density", "sugar"]].assign(one=1).to_numpy()
assert linprog([0, 0, 0], terms, [-1] * 17, bounds=(None, None)).status == 2  # no line is perfect

# %% [markdown] tags=["en"]
r"""
## 3. Letting the tree find the line

A tree whose nodes may use linear tests is an **oblique** (slanted) or **multivariate** tree. Growing it is the same recursion as before, with one more candidate at each node: the best line that we can find. If a single column does as well, the simpler question wins.
"""

# %% [markdown] tags=["zh"]
r"""
## 3. 让算法来找直线

结点上可以使用线性划分的决策树，称为**斜决策树**（oblique decision tree），也叫**多变量决策树**（multivariate decision tree）。生成过程还是原来的递归，只是每个结点多了一个候选：能找到的最好的直线。如果单个属性的效果一样好，就选更简单的单个属性。
"""

# %%
learned = dt.grow(melons, method="oblique")
print(learned)

# %% [markdown] tags=["en"]
r"""
Three leaves now fit all 17 melons. Take melon 7: $0.481 - 3 \times 0.149 = 0.034$, which is at most $0.04$, so it goes left. There its density is above $0.3815$, so it is good. Rearranged, the first test says that sugar must reach about a third of the density.
"""

# %% [markdown] tags=["zh"]
r"""
现在 3 个叶结点就把 17 个瓜全部分对了。以 7 号瓜为例：$0.481 - 3 \times 0.149 = 0.034$，不大于 $0.04$，走左分支；它的密度又大于 $0.3815$，所以是好瓜。把第一个条件移项就能看出它的含义：含糖率至少要达到密度的三分之一左右。
"""

# %% tags=["claims"]
assert (learned.n_leaves, learned.score(melons)) == (3, 1)
assert (
    list(learned.to_dict()["weights"].values()) == [1, -3] and learned.root.split.threshold == 0.04
)
assert melons.loc[7].tolist()[:2] == [0.481, 0.149] and round(0.481 - 3 * 0.149, 3) == 0.034
assert round(learned.root.chosen.remainder, 3) == 0.188

# %% [markdown] tags=["en"]
r"""
How was the line found? Once the weights are fixed, the sum is just a new numeric column, and we try its midpoints as in lesson 08. The weights are the hard part: with many columns there are far too many directions to try.

So dtviz starts from a good guess and turns the line while that helps, much as you did. Like you, it can stop in a dip that is not the lowest.
"""

# %% [markdown] tags=["zh"]
r"""
这条直线是怎么找到的？权重一旦固定，加权和就是一个新的连续属性，像第 08 课那样逐个尝试候选划分点即可。难的是权重：属性一多，方向就多得试不完。

所以 dtviz 先给出一个不错的初始方向，再像你刚才那样转动直线，直到不再改善为止。和手动调节一样，它也可能停在某个并非最低的“谷底”。
"""

# %% [markdown] tags=["en"]
r"""
A weight depends on its column's unit. Measure sugar in thousandths, and the sizes of the two weights go from 1 : 3 to roughly 300 : 1, while every melon goes the same way as before. So a small weight does not mean that a column matters little.
"""

# %% [markdown] tags=["zh"]
r"""
权重的大小与属性的单位有关。把含糖率的数值放大 1000 倍，两个权重的大小之比就从 1 : 3 变成约 300 : 1，而每个瓜的去向不变。可见，权重小并不说明属性不重要。
"""

# %%
rescaled = melons.copy()
rescaled["sugar"] *= 1000  # per mille
print(dt.grow(rescaled, method="oblique"))

# %% tags=["claims"]
again = dt.grow(rescaled, method="oblique")
first, second = again.to_dict()["weights"].values()
assert (first, second) == (300, -1)
assert (again.rows_at(again.node(">")).index == learned.rows_at(learned.node(">")).index).all()

# %% [markdown] tags=["en"]
r"""
## 4. The tree in the book

Zhou's figure 4.13 is an oblique tree for the same melons. The book prints its weights, but not how they were found, so we give them to `force`. Each key is the path to a node, and each test is a pair: the weights, and the threshold.
"""

# %% [markdown] tags=["zh"]
r"""
## 4. 书上的那棵树

西瓜书图 4.13 是同一个数据集上的多变量决策树。书中给出了权重，但没有说明求法，所以这里用 `force` 直接指定。字典的键是通往结点的路径，值是一个二元组：权重和阈值。
"""

# %%
tests = {
    (): ({"density": -0.8, "sugar": -0.044}, -0.313),  # the root
    ("<=",): ({"density": -0.365, "sugar": 0.366}, -0.158),  # its left child
}
book = dt.grow(melons, method="oblique", force=tests)
print(book)

# %% [markdown] tags=["en"]
r"""
**Predict.** After your guess, move through the melons, follow the arithmetic, and compare the blue regions.
"""

# %% [markdown] tags=["zh"]
r"""
**先猜一猜。** 猜完之后，逐个查看西瓜，跟着算一算，再比较两边的蓝色区域。
"""

# %%
dt.guess("10/two-trees", dt.explore(dt.scenes.book_beside_learned()))

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

They agree on all 17, but their regions differ where there are no melons. With density 0.75 and sugar 0.28, the book's tree says no and the learned tree says yes. Seventeen points leave room for many lines, and the training rows cannot tell us which is right.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

对这 17 个瓜，两棵树完全一致；但在没有样本的地方，区域并不相同。例如密度 0.75、含糖率 0.28 的瓜，书上的树判为坏瓜，学得的树判为好瓜。17 个点容得下许多条直线，单凭训练集无法判断哪条才对。

</details>
"""

# %% tags=["claims"]
assert (book.n_leaves, book.score(melons)) == (3, 1)
new = pd.DataFrame({"density": [0.75], "sugar": [0.28]})
assert (book.predict(new).item(), learned.predict(new).item()) == ("no", "yes")

# %% [markdown] tags=["en"]
r"""
## 5. Turning the data

Here are 200 made-up points, whose classes are divided by one straight line. Turning them all together makes the problem neither easier nor harder: every point keeps its neighbours. Both trees are also tested on 1,000 new points.

**Predict.** After your guess, go from 0° to 90°.
"""

# %% [markdown] tags=["zh"]
r"""
## 5. 把数据转一转

下面是 200 个人造样本，两类恰好被一条直线分开。把它们整体旋转，点与点的相对位置不变，问题本身既没有变难，也没有变容易。两棵树还会在 1000 个新样本上接受测试。

**先猜一猜。** 猜完之后，从 0° 转到 90° 看看。
"""

# %%
dt.guess("10/rotations", dt.explore(dt.scenes.rotating_data()))

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

Only at 0° and 90°, where the boundary is parallel to an axis. At 45° it needs 10 leaves. It gets every training point right, but its corners stick out over the true boundary, so it is right on 96.6% of the new points, against 99.7%. The oblique tree has 2 leaves at every angle.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

只有 0° 和 90°，也就是边界与坐标轴平行的时候。转到 45°，它需要 10 个叶结点；训练样本虽然全部分对，台阶的棱角却越过了真实边界，所以新样本上的精度只有 96.6%，而斜决策树是 99.7%。无论转到哪个角度，斜决策树都只有 2 个叶结点。

</details>
"""

# %% tags=["claims"]
from dtviz.scenes.oblique.rotation import turned_disc

for angle in range(0, 91, 5):
    pair = [dt.grow(turned_disc(angle, 200, 0), method=m) for m in ("cart", "oblique")]
    assert pair[1].n_leaves == 2 and (pair[0].n_leaves == 2) == (angle in (0, 90))
    if angle == 45:
        assert pair[0].n_leaves == 10
        assert [round(t.score(turned_disc(45, 1000, 1)), 3) for t in pair] == [0.966, 0.997]

# %% [markdown] tags=["en"]
r"""
## 6. Draw the worst staircase

Click the plane to add points of either class, and switch the method to compare the two trees.

**Challenge.** Place six points so that CART needs a leaf for every one of them, while the oblique tree needs only two leaves.
"""

# %% [markdown] tags=["zh"]
r"""
## 6. 画出最糟的阶梯

在平面上点击，添加两类样本；切换算法，比较两种树。

**挑战。** 放六个点，使 CART 不得不给每个点单独一个叶结点，而多变量决策树只要两个叶结点。
"""


# %%
def is_worst_staircase(sketch):
    leaves = [dt.grow(sketch.table, method=name).n_leaves for name in ["cart", "oblique"]]
    return len(sketch.table) == 6 and leaves == [6, 2]


drawing = dt.sketch("blank", method="cart", goal=is_worst_staircase)
drawing

# %% tags=["claims"]
for k in range(6):
    assert not drawing.is_met
    drawing.add(1 + 1.5 * k, 1 + 1.5 * k + 0.5 * (-1) ** k, "AB"[k % 2])
assert drawing.is_met
drawing.reset()

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

Walk up the diagonal, and put the classes in turn just above it and just below it. Read along either axis they then alternate, A B A B A B, so no rectangle can hold two points of a class without one of the other. Yet the diagonal itself divides them all. Go on like this, and CART's tree grows with every point while one linear test is still enough.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

沿着对角线往上走，把两类样本轮流放在紧贴对角线的上方和下方。这样，无论沿哪条坐标轴看，类别都是 A B A B A B 交替出现，任何矩形只要装下两个同类的点，就必然夹着一个异类的点。可对角线本身就能把它们完全分开。照这样放下去，每多一个点，CART 的树就大一分，而一个线性划分始终够用。

</details>
"""

# %% [markdown] tags=["en"]
r"""
## The trap

**“It has fewer nodes, so it is simpler.”** It has fewer nodes, but harder questions. Grow both kinds of tree on the iris flowers, which have four numeric columns, and try to explain the oblique one to a gardener.
"""

# %% [markdown] tags=["zh"]
r"""
## 常见误区

**“结点少，模型就简单。”** 结点是少了，每个问题却更难了。鸢尾花数据集有四个连续属性，在它上面各生成一棵树，再试着把斜决策树讲给花农听。
"""

# %%
flowers, unseen = dt.holdout(dt.load("iris"), seed=0)
for method in ["cart", "oblique"]:
    tree = dt.grow(flowers, method=method)
    print(f"{method}: {tree.n_leaves} leaves, {tree.score(unseen):.1%} right")

# %%
tree

# %% tags=["claims"]
plain = dt.grow(flowers, method="cart")
assert (plain.n_leaves, tree.n_leaves) == (10, 3)
assert round((tree.score(unseen) - plain.score(unseen)) * len(unseen)) == 1
assert len(tree.steps[1].node.split.columns) >= 3

# %% [markdown] tags=["en"]
r"""
Ten leaves became three, and one more held-out flower is right. But anyone can check a petal's length, while a weighted sum needs a calculator, and cannot be worked out if any one of its measurements is missing.

A harder question can also fit more noise. Here the class is a coin toss, the ten columns are random numbers, and each tree gets just *one* question. We average the accuracy over 30 such tables.
"""

# %% [markdown] tags=["zh"]
r"""
叶结点从 10 个减到 3 个，验证集上多分对了一朵花。可是花瓣长度谁都会量，加权和却得拿计算器算，而且缺了任何一项测量值就算不出来。

问题越复杂，也越容易拟合噪声。下面的类别由抛硬币决定，10 个属性全是随机数，每棵树只许问一个问题。重复 30 次，看平均精度。
"""

# %%
rng, results = np.random.default_rng(0), []
for _ in range(30):
    noise = pd.DataFrame(rng.random((540, 10)))
    noise["coin"] = rng.integers(2, size=540)
    seen, fresh = noise[:40], noise[40:]
    for method in ["cart", "oblique"]:
        stump = dt.grow(seen, method=method, max_depth=1)
        results.append([method, stump.score(seen), stump.score(fresh)])

scores = pd.DataFrame(results, columns=["method", "training rows", "new rows"])
scores.groupby("method").mean().round(2)

# %% [markdown] tags=["en"]
r"""
There is nothing to learn, and on new rows both do about as well as guessing. Yet with the same two leaves, the oblique tree looks clearly better on its 40 training rows, because it had weights to tune as well as a threshold. Compare trees on validation rows, never by counting leaves. Oblique trees need pruning too, and `dt.prune` works on them as before.
"""

# %% [markdown] tags=["zh"]
r"""
这里根本没有规律可学，两棵树在新样本上都和瞎猜差不多。但同样是两个叶结点，斜决策树在 40 个训练样本上的成绩却明显更好，因为它除了阈值，还有权重可调。比较两棵树要看验证集，不能只数叶结点。斜决策树同样需要剪枝，`dt.prune` 照常可用。
"""

# %% tags=["claims"]
means = scores.groupby("method").mean().to_numpy()
assert means[1, 0] > means[0, 0] + 0.07 and abs(means[:, 1] - 0.5).max() < 0.02

# %% [markdown] tags=["en"]
r"""
## Exercises

**1.** With its weights fixed, a linear test is a threshold on one column of sums. Practise finding the best threshold with pencil and paper.
"""

# %% [markdown] tags=["zh"]
r"""
## 练习

**1.** 权重固定后，线性划分就是在“加权和”这一列上选划分点。请用纸笔练习寻找最优划分点。
"""

# %%
dt.exercise("threshold", seed=10)

# %% [markdown] tags=["en"]
r"""
**2.** Write `my_goes_left(weights, threshold, row)`, which says whether a row takes the left branch of a linear test. The weights and the row are lists of the same length.
"""

# %% [markdown] tags=["zh"]
r"""
**2.** 编写函数 `my_goes_left(weights, threshold, row)`，判断样本是否走线性划分的左分支。`weights` 和 `row` 是等长的列表。
"""

# %%
dt.exercise("write-goes-left")


# %%
def my_goes_left(weights, threshold, row):
    return ...  # replace this line with your code


dt.exercise("write-goes-left").check(my_goes_left)

# %% [markdown] tags=["en"]
r"""
**3.** Use it to judge a line. `my_line_errors(weights, threshold, rows, labels)` lets each side predict its commonest label, and counts the rows that are wrong.
"""

# %% [markdown] tags=["zh"]
r"""
**3.** 用它来评价一条直线：`my_line_errors(weights, threshold, rows, labels)` 让每一侧预测本侧最多的标记，并返回分错的样本数。
"""

# %%
dt.exercise("write-line-errors")


# %%
def my_line_errors(weights, threshold, rows, labels):
    return ...  # replace this line with your code


dt.exercise("write-line-errors").check(my_line_errors)

# %% [markdown] tags=["en"]
r"""
## Concept questions

Pick an answer to each question. Right or wrong, you are told why.
"""

# %% [markdown] tags=["zh"]
r"""
## 概念题

每题选一个答案。不论选对选错，都会告诉你理由。
"""

# %%
dt.quiz(10)

# %% tags=["claims"]
x, y = np.mgrid[-4:5, -4:5]
tried = [-x + 2 * y <= 2, x - 2 * y <= -2, -2 * x + y <= 1, x + 2 * y <= 2]
assert [(one == (y <= x / 2 + 1)).all() for one in tried] == [True, False, False, False]
assert np.allclose(0.02 * (100 * x) + 3 * y, 2 * x + 3 * y)

# %% [markdown] tags=["en"]
r"""
## Summary

- Axis-parallel splits make rectangles, so a slanted boundary becomes a staircase.
- A linear test, $\sum_i w_i a_i \le t$, cuts at any angle. It is scored like any other split, but its weights must be searched for.
- An oblique tree usually has fewer nodes. Each is harder to read, and can fit more noise.

## In the books

- Zhou Zhihua, *Machine Learning*, section 4.5, covers multivariate trees. Figure 4.13 is the tree of our section 4, and figure 4.14 shows its boundary.
- Li Hang, *Statistical Learning Methods*, chapter 5, uses one column at each node. His chapter 2, on the perceptron, is about learning a single linear test.

So far every leaf has named a class. In the next lesson it gives a number.
"""

# %% [markdown] tags=["zh"]
r"""
## 小结

- 轴平行的划分只能得到矩形，所以斜的边界会变成阶梯。
- 线性划分 $\sum_i w_i a_i \le t$ 可以沿任意角度切分。它的评价方法和其他划分相同，但权重要靠搜索得到。
- 斜决策树的结点通常更少，但每个结点更难解释，也更容易拟合噪声。

## 对照教材

- 周志华《机器学习》4.5 节：多变量决策树。图 4.13 就是本课第 4 节的树，图 4.14 是它的分类边界。
- 李航《统计学习方法》第 5 章的决策树每个结点只用一个特征；第 2 章的感知机讲的则是怎样学习单个线性划分。

到目前为止，叶结点给出的都是类别。下一课，它将给出一个数值。
"""
